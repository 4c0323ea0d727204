package kmeanskit;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.WeakHashMap;

/**
 * Makes identity hashes follow the call's seed. The JVM's own depend on all that it has run before.
 *
 * The student's classes extend Numbered, which draws its hash from the seed. Arrays and enums
 * cannot be given a `hashCode`. Their hashes are kept here, for HashTables.
 */
public final class Hashes {
    private static final Map<Object, Integer> ofArrays = new WeakHashMap<>();
    private static SplittableRandom source;

    private Hashes() {}

    static synchronized void reset(long seed) {
        source = new SplittableRandom(seed).split();
    }

    private static synchronized int draw() {
        return source.nextInt(1, Integer.MAX_VALUE);
    }

    public static class Numbered {
        private transient int kit$hash;

        @Override
        public int hashCode() {
            return identity(this);
        }
    }

    static synchronized int identity(Object object) {
        if (object instanceof Numbered numbered) {
            if (numbered.kit$hash == 0) numbered.kit$hash = draw();
            return numbered.kit$hash;
        }
        if (object instanceof Enum<?> constant) return constant.name().hashCode();
        if (object == null || !object.getClass().isArray()) return System.identityHashCode(object);
        if (!ofArrays.containsKey(object)) ofArrays.put(object, draw());
        return ofArrays.get(object);
    }

    private static boolean hasNoHash(Object key) {
        return key instanceof Enum || key != null && key.getClass().isArray();
    }

    public static int Object_hashCode(Object object) {
        if (hasNoHash(object)) return identity(object);
        // The JDK's containers would ask the arrays and enums in them for the JVM's hash.
        if (object.getClass().getClassLoader() != null && !Policy.isOurs(object.getClass().getName())) return object.hashCode();
        if (object instanceof List<?> list) return Objects_hash(list.toArray());
        if (object instanceof Map<?, ?> map) return Object_hashCode(map.entrySet());
        if (object instanceof Map.Entry<?, ?> entry) return Objects_hashCode(entry.getKey()) ^ Objects_hashCode(entry.getValue());
        if (object instanceof Optional<?> optional) return Objects_hashCode(optional.orElse(null));
        if (!(object instanceof Set<?> set)) return object.hashCode();
        int sum = 0;
        for (Object each : set) sum += Objects_hashCode(each);
        return sum;
    }

    public static int Enum_hashCode(Enum<?> constant) {
        return identity(constant);
    }

    public static int Objects_hashCode(Object object) {
        return object == null ? 0 : Object_hashCode(object);
    }

    public static int Objects_hash(Object[] objects) {
        if (objects == null) return 0;
        int hash = 1;
        for (Object each : objects) hash = 31 * hash + Objects_hashCode(each);
        return hash;
    }

    public static int Arrays_hashCode(Object[] objects) {
        return Objects_hash(objects);
    }

    public static int ofRecord(Record record) throws ReflectiveOperationException {
        int hash = 0;
        for (Field field : COMPONENTS.get(record.getClass())) hash = 31 * hash + Objects_hashCode(field.get(record));
        return hash;
    }

    private static final ClassValue<List<Field>> COMPONENTS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            List<Field> fields = new ArrayList<>();
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) fields.add(field);
            }
            return fields;
        }
    };

    private static final Comparator<Object> BY_HASH = new Comparator<>() {
        @Override
        public int compare(Object one, Object other) {
            return Integer.compare(Objects_hashCode(one), Objects_hashCode(other));
        }
    };

    static <K> List<K> sorted(Collection<K> keys) {
        List<K> sorted = new ArrayList<>(keys);
        sorted.sort(BY_HASH);
        return sorted;
    }

    /** `Set.of` and `Map.of` choose their order anew in each JVM. */
    public static Object ordered(Object table) {
        if (table instanceof Set<?> set) return Collections.unmodifiableSet(new LinkedHashSet<>(sorted(set)));
        Map<?, ?> map = (Map<?, ?>) table;
        Map<Object, Object> copy = new LinkedHashMap<>();
        for (Object key : sorted(map.keySet())) copy.put(key, map.get(key));
        return Collections.unmodifiableMap(copy);
    }

    /** Gives a key its hash as it enters a table. Later, the keys would be met in the JVM's order. */
    static boolean note(Object key) {
        return hasNoHash(key) && identity(key) != 0;
    }
}
