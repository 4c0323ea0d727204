package kmeanskit;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Vector;

/** Fits an adapter's values to the types that student code declares. */
final class Arguments {
    static final int NO_FIT = 1_000_000;
    /** Anything from here on needs a copy. */
    private static final int COPY = 10;

    /** Each widens to those after it. */
    private static final List<Class<?>> NUMBERS = List.of(Integer.class, Long.class, Float.class, Double.class);

    private static final List<Class<?>> WHOLE = List.of(Short.class, Integer.class, Long.class);

    /** 0 for a perfect fit, more for a worse one, NO_FIT for none. */
    static int cost(Object value, Type type) {
        Class<?> raw = raw(type);
        if (value == null) return raw.isPrimitive() ? NO_FIT : 1;
        Class<?> wanted = boxed(raw);
        if (value instanceof double[] && (raw == Map.class || raw == HashMap.class)) return COPY;
        boolean isContainer = value.getClass().isArray() || value instanceof Collection;
        if (isContainer && element(type) != null && !(raw.isArray() && raw.isInstance(value))) {
            List<Object> items = Glue.list(value);
            Object first = items.isEmpty() ? null : items.get(0);
            int inner = first == null ? 0 : cost(first, element(type));
            if (raw.isInstance(value) && (first == null || fitsAsItIs(first, element(type)))) return 1;
            return raw.isArray() || emptyList(raw) != null ? Math.min(NO_FIT, COPY + inner) : NO_FIT;
        }
        if (wanted == value.getClass()) return 0;
        if (wanted.isInstance(value)) return wanted == Object.class ? 5 : 1;
        if (value instanceof Double && wanted == Float.class) return 6;
        if (value instanceof Double && WHOLE.contains(wanted)) return 8;
        if (value instanceof Integer && wanted == Short.class) return 8;
        int from = NUMBERS.indexOf(value.getClass());
        int to = NUMBERS.indexOf(wanted);
        return from >= 0 && to > from ? 1 + to - from : NO_FIT;
    }

    /** A value that fits as it is stays the same object, so that writes to it are seen. */
    static Object convert(Object value, Type type) {
        if (value == null || value instanceof Number) return fitted(value, type);
        return Copies.hand(value, type, fitsAsItIs(value, type));
    }

    private static boolean fitsAsItIs(Object value, Type type) {
        return boxed(raw(type)).isInstance(value) && cost(value, type) < COPY;
    }

    private static Object fitted(Object value, Type type) {
        if (value == null || fitsAsItIs(value, type)) return value;
        if (!(value instanceof Number number)) return copy(value, type);
        Class<?> wanted = boxed(raw(type));
        if (wanted == Float.class) return number.floatValue();
        if (!WHOLE.contains(wanted)) return number.doubleValue();
        Number whole = Long.valueOf(number.longValue());
        if (wanted == Integer.class) whole = Integer.valueOf(number.intValue());
        if (wanted == Short.class) whole = Short.valueOf(number.shortValue());
        if (whole.doubleValue() == number.doubleValue()) return whole;
        throw new Glue.Mismatch("the code takes whole numbers, and cannot hold " + number);
    }

    /** A new array or list of this type, with the elements of another. */
    static Object copy(Object container, Type type) {
        List<Object> items = Glue.list(container);
        Type element = element(type);
        if (Map.class.isAssignableFrom(raw(type))) return named(items, type);
        if (element == null) return items;
        items.replaceAll(item -> fitted(item, element));
        if (!raw(type).isArray()) {
            List<Object> list = emptyList(raw(type));
            list.addAll(items);
            if (list instanceof Vector<?> vector) vector.trimToSize(); // some code loops up to its capacity
            return list;
        }
        Object array = Array.newInstance(raw(element), items.size());
        for (int i = 0; i < items.size(); i++) Array.set(array, i, items.get(i));
        return array;
    }

    /** Coordinates by name, as in a Map<String, Double>. The names sort as the axes do. */
    private static Object named(List<Object> coordinates, Type type) {
        Type number = type instanceof ParameterizedType generic ? generic.getActualTypeArguments()[1] : Double.class;
        Map<String, Object> named = new LinkedHashMap<>();
        for (Object each : coordinates) named.put("x" + (1000 + named.size()), fitted(each, number));
        return named;
    }

    private static List<Object> emptyList(Class<?> type) {
        if (type.isAssignableFrom(ArrayList.class)) return new ArrayList<>();
        if (type.isAssignableFrom(LinkedList.class)) return new LinkedList<>();
        return type == Vector.class ? new Vector<>() : null;
    }

    /** What an array or a collection holds; null for any other type. */
    private static Type element(Type type) {
        if (type instanceof GenericArrayType array) return array.getGenericComponentType();
        Class<?> raw = raw(type);
        if (!Iterable.class.isAssignableFrom(raw)) return raw.getComponentType();
        return type instanceof ParameterizedType generic ? generic.getActualTypeArguments()[0] : Object.class;
    }

    private static Class<?> raw(Type type) {
        if (type instanceof Class<?> plain) return plain;
        if (type instanceof ParameterizedType generic) return raw(generic.getRawType());
        if (type instanceof GenericArrayType array) {
            return raw(array.getGenericComponentType()).arrayType();
        }
        if (type instanceof TypeVariable<?> variable) return raw(variable.getBounds()[0]);
        return raw(((WildcardType) type).getUpperBounds()[0]);
    }

    private static Class<?> boxed(Class<?> type) {
        return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
    }
}
