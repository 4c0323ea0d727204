package kmeanskit;

import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collector;
import java.util.stream.Collectors;

/**
 * The JDK's hash tables, with one difference: one that has had an array or an enum as a key is gone
 * through in the order of Hashes.sorted. Raw types keep this file quick to compile.
 */
@SuppressWarnings({"rawtypes", "unchecked"})
public final class HashTables {
    private HashTables() {}

    public static Collector Collectors_toSet() {
        return Collectors.toCollection(HashSet::new);
    }

    public static Collector Collectors_groupingBy(Function key) {
        return Collectors_groupingBy(key, Collectors.toList());
    }

    public static Collector Collectors_groupingBy(Function key, Collector values) {
        return Collectors.groupingBy(key, HashMap::new, values);
    }

    public static Collector Collectors_groupingBy(Function key, Supplier table, Collector values) {
        return Collectors.groupingBy(key, table, values);
    }

    public static Collector Collectors_toMap(Function key, Function value) {
        return Collectors_toMap(key, value, (one, other) -> {
            throw new IllegalStateException("Duplicate key (attempted merging values " + one + " and " + other + ")");
        });
    }

    public static Collector Collectors_toMap(Function key, Function value, BinaryOperator merger) {
        return Collectors.toMap(key, value, merger, HashMap::new);
    }

    public static Collector Collectors_toMap(Function key, Function value, BinaryOperator merger, Supplier table) {
        return Collectors.toMap(key, value, merger, table);
    }

    public static class HashSet extends java.util.HashSet {
        private boolean kit$sorts;

        public HashSet() {}

        public HashSet(int capacity) {
            super(capacity);
        }

        public HashSet(int capacity, float load) {
            super(capacity, load);
        }

        public HashSet(Collection keys) {
            super(keys);
        }

        @Override
        public boolean add(Object key) {
            kit$sorts |= Hashes.note(key);
            return super.add(key);
        }

        @Override
        public Iterator iterator() {
            if (!kit$sorts) return super.iterator();
            List keys = new ArrayList();
            for (Iterator real = super.iterator(); real.hasNext(); ) keys.add(real.next());
            keys = Hashes.sorted(keys);
            return new Walk(keys, keys, this);
        }

        @Override
        public Spliterator spliterator() {
            return kit$sorts ? Spliterators.spliterator(this, Spliterator.DISTINCT) : super.spliterator();
        }

        @Override
        public Object[] toArray() {
            return kit$sorts ? Hashes.sorted(Arrays.asList(super.toArray())).toArray() : super.toArray();
        }

        @Override
        public Object[] toArray(Object[] room) {
            return kit$sorts ? Arrays.asList(toArray()).toArray(room) : super.toArray(room);
        }
    }

    public static class HashMap extends java.util.HashMap {
        private boolean kit$sorts;

        public HashMap() {}

        public HashMap(int capacity) {
            super(capacity);
        }

        public HashMap(int capacity, float load) {
            super(capacity, load);
        }

        public HashMap(Map other) {
            super(other);
            for (Object key : other.keySet()) noted(key);
        }

        private Object noted(Object key) {
            kit$sorts |= Hashes.note(key);
            return key;
        }

        @Override
        public Object put(Object key, Object value) {
            return super.put(noted(key), value);
        }

        @Override
        public void putAll(Map other) {
            for (Object key : other.keySet()) noted(key);
            super.putAll(other);
        }

        @Override
        public Object putIfAbsent(Object key, Object value) {
            return super.putIfAbsent(noted(key), value);
        }

        @Override
        public Object computeIfAbsent(Object key, Function value) {
            return super.computeIfAbsent(noted(key), value);
        }

        @Override
        public Object compute(Object key, BiFunction value) {
            return super.compute(noted(key), value);
        }

        @Override
        public Object merge(Object key, Object value, BiFunction merger) {
            return super.merge(noted(key), value, merger);
        }

        @Override
        public Set keySet() {
            return kit$sorts ? new View(super.keySet()) : super.keySet();
        }

        @Override
        public Set entrySet() {
            return kit$sorts ? new View(super.entrySet()) : super.entrySet();
        }

        @Override
        public Collection values() {
            return kit$sorts ? new View(super.values()) : super.values();
        }

        @Override
        public void forEach(BiConsumer action) {
            if (!kit$sorts) super.forEach(action);
            else for (Object key : keySet()) action.accept(key, get(key));
        }

        private Set realKeys() {
            return super.keySet();
        }

        /** The keys, entries or values. The real views all have the order of the real keys. */
        private final class View extends AbstractSet {
            private final Collection real;

            View(Collection real) {
                this.real = real;
            }

            @Override
            public Iterator iterator() {
                Map items = new java.util.HashMap();
                Iterator item = real.iterator();
                for (Object key : realKeys()) items.put(key, item.next());
                List keys = Hashes.sorted(realKeys()), shown = new ArrayList();
                for (Object key : keys) shown.add(items.get(key));
                return new Walk(keys, shown, realKeys());
            }

            @Override
            public Spliterator spliterator() {
                return Spliterators.spliterator(this, 0); // values need not be distinct
            }

            @Override
            public boolean contains(Object item) {
                return real.contains(item);
            }

            @Override
            public boolean remove(Object item) {
                return real.remove(item);
            }

            @Override
            public boolean removeAll(Collection items) {
                return real.removeAll(items);
            }

            @Override
            public int size() {
                return real.size();
            }
        }
    }

    /** Goes through a snapshot, and like the JDK's iterators notices a table that grows or shrinks meanwhile. */
    private static final class Walk implements Iterator {
        private final Iterator keys, items;
        private final Set table;
        private int size;
        private Object key;

        Walk(List keys, List items, Set table) {
            this.keys = keys.iterator();
            this.items = items.iterator();
            this.table = table;
            size = table.size();
        }

        @Override
        public boolean hasNext() {
            return keys.hasNext();
        }

        @Override
        public Object next() {
            if (table.size() != size) throw new ConcurrentModificationException();
            key = keys.next();
            return items.next();
        }

        @Override
        public void remove() {
            if (!table.remove(key)) throw new IllegalStateException();
            size--;
        }
    }
}
