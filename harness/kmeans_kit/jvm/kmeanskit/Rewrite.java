package kmeanskit;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;

/** Other numbers for some columns of the heap, and when to put them in. The other end is traces.Rewrite. */
final class Rewrite {
    /** The number of the event before which it happens. */
    final long event;
    private final Map<String, byte[]> before, after;

    Rewrite(Request request) {
        event = request.number("event");
        before = request.map("before");
        after = request.map("after");
    }

    /** Null unless the expected number is there. So an object that two paths reach changes once. */
    Double replacement(String path, int index, double found) {
        byte[] expected = before.get(path);
        if (expected == null || index >= expected.length / Double.BYTES || at(expected, index) != found) return null;
        double other = at(after.get(path), index);
        return other == found ? null : other;
    }

    private static double at(byte[] doubles, int index) {
        return ByteBuffer.wrap(doubles).order(ByteOrder.LITTLE_ENDIAN).getDouble(index * Double.BYTES);
    }

    /** The value in the type of the number that it replaces. */
    static Number like(Number old, Double value) {
        if (old instanceof Integer) return value.intValue();
        if (old instanceof Long) return value.longValue();
        if (old instanceof Short) return value.shortValue();
        if (old instanceof Float) return value.floatValue();
        return old instanceof Double ? value : old;
    }

    @SuppressWarnings("unchecked")
    static void storeChanges(Object[] items, List<?> list) {
        for (int i = 0; i < items.length; i++) {
            if (list.get(i) != items[i]) ((List<Object>) list).set(i, items[i]);
        }
    }
}
