package kmeanskit;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Copies a result into values that Reply can write. What is odd, too deep or too large becomes its class name. */
final class Plain {
    private static final int DEEPEST = 8;
    private static final int LONGEST_TEXT = 1000;

    private long room;

    Plain(int inputSize) {
        room = 200_000 + 4L * inputSize;
    }

    static String shorten(String text) {
        return text.length() <= LONGEST_TEXT ? text : text.substring(0, LONGEST_TEXT);
    }

    Object copy(Object value) {
        return copy(value, 0);
    }

    private Object copy(Object value, int depth) {
        room--;
        if (value == null || value instanceof Boolean || value instanceof Double) return value;
        if (value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte) {
            return value;
        }
        if (value instanceof Number number) return number.doubleValue();
        if (value instanceof String || value instanceof Character) {
            String text = shorten(value.toString());
            room -= text.length() / 8;
            return text;
        }
        if (value.getClass() == Hashes.Numbered.class) return "Object";
        Object copy = depth < DEEPEST ? container(value, depth + 1) : null;
        return copy != null ? copy : value.getClass().getSimpleName();
    }

    private Object container(Object value, int depth) {
        if (value.getClass().isArray()) {
            int length = Array.getLength(value);
            if (length > room) return null;
            if (value instanceof double[] || value instanceof int[]) {
                room -= length;
                return value instanceof int[] numbers ? numbers.clone() : ((double[]) value).clone();
            }
            value = Glue.list(value);
        }
        if (value instanceof Iterable<?> items) {
            List<Object> copy = new ArrayList<>();
            for (Object item : items) {
                if (room <= 0) return null;
                copy.add(copy(item, depth));
            }
            return copy;
        }
        if (value instanceof Map<?, ?> map) {
            Map<Object, Object> copy = new LinkedHashMap<>();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                if (room < -LONGEST_TEXT) return null; // the slack lets a result keep its other keys
                Object key = entry.getKey();
                boolean simple = key == null || key instanceof Number || key instanceof String || key instanceof Boolean;
                key = simple ? copy(key, depth) : key.getClass().getSimpleName() + "#" + copy.size();
                copy.put(key, copy(entry.getValue(), depth));
            }
            return copy;
        }
        return null;
    }
}
