package kmeanskit;

import java.awt.Color;
import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Flattens what the roots reach into columns, and keeps each column's versions.
 *
 * A column holds all numbers with the same access path, indices left out. Two clusters with the
 * members (1, 2), (3, 4) and (5, 6) give `clusters[].members[].x` = 1, 3, 5 with the shares 2, 1.
 * Objects also give their identity, in a column that ends with `@`, so that references can be matched.
 * A look can also put other numbers in the place of those that it finds: see Rewrite.
 */
final class Heap {
    private static final int DEEPEST = 8, RESTLESS = 8, MOST_PATHS = 5000, MOST_PIXELS = 4096, LARGE = 1500;
    private static final long MOST_VISITS = 20_000_000, MOST_KEPT = 1_500_000;
    private static final Field[] NO_FIELDS = {};

    /** One access path, and the numbers that this look and the last found there. */
    private final class Path {
        final String name;
        final Path parent;
        /** How many collections it passes through, and the elements of the outermost of them. */
        final int depth;
        final Path top, innermost;
        final Map<String, Path> children = new HashMap<>();
        Path elements, identities;
        boolean isIdentity, unordered, fractional;
        /** For elements: the length that all their collections have, or 0; -1 before the first. */
        int width = -1;
        Numbers values = new Numbers(), lastValues = new Numbers();
        int[] shares = {}, lastShares = {};
        int longest;
        final List<Integer> looks = new ArrayList<>();
        final List<Object> versions = new ArrayList<>();

        Path(Path parent, String step, boolean isElement) {
            this.parent = parent;
            name = parent == null ? step : parent.name + step;
            depth = parent == null ? 0 : parent.depth + (isElement ? 1 : 0);
            top = isElement && depth == 1 ? this : parent == null ? null : parent.top;
            innermost = isElement ? this : parent == null ? null : parent.innermost;
            paths.add(this);
        }

        Path child(String field) {
            Path child = children.get(field);
            if (child == null) children.put(field, child = new Path(this, "." + field, false));
            return child;
        }

        Path elements(int length) {
            if (elements == null) elements = new Path(this, "[]", true);
            if (length > 0) elements.width = elements.width < 0 || elements.width == length ? length : 0;
            return elements;
        }

        /** Gives the number that is to stand there instead, or null. */
        Double add(double number) {
            if (depth == 0) return null;
            if (depth > 1 && shares.length <= topIndex) shares = Arrays.copyOf(shares, topLength);
            if (depth > 1) shares[topIndex]++;
            values.add(number);
            return rewrite == null ? null : rewrite.replacement(name, values.size - 1, number);
        }

        void addIdentity(int identity) {
            if (depth != 1) return;
            if (identities == null) (identities = new Path(this, "@", false)).isIdentity = true;
            identities.add(identity);
        }

        void close(int look) {
            if (!values.sameAs(lastValues) || !Arrays.equals(shares, lastShares)) {
                longest = Math.max(longest, values.size);
                looks.add(look);
                versions.add(List.of(values.bytes(), Math.max(innermost.width, 0), shares));
                kept += values.size + 10;
            }
            Numbers spare = lastValues;
            lastValues = values;
            values = spare;
            values.size = 0;
            lastShares = shares;
            if (shares.length > 0) shares = new int[0];
        }
    }

    /** The most elements that the last look found in one collection, unused room at its end aside. */
    int longest;

    private final Program program;
    private final Rewrite rewrite;
    private final List<Path> paths = new ArrayList<>();
    private final Path origin = new Path(null, "", false);
    private final Map<Class<?>, Field[]> fields = new IdentityHashMap<>();
    private final Map<Object, Object> inCollections = new IdentityHashMap<>();
    /** Many variables lead to one table. If it is large, this look reads it once. */
    private final Map<Object, Object> large = new IdentityHashMap<>();
    private final Class<?>[] entered = new Class<?>[DEEPEST + 1];
    private int topIndex, topLength;
    long visits, kept;

    /** `rewrite` is null for a heap that only reads. */
    Heap(Program program, Rewrite rewrite) {
        this.program = program;
        this.rewrite = rewrite;
    }

    boolean isFull() {
        return visits > MOST_VISITS || kept > MOST_KEPT || paths.size() > MOST_PATHS;
    }

    /** False if there was no room for it. */
    boolean look(int look, Probes.Root[] roots) {
        longest = 0;
        inCollections.clear();
        large.clear();
        for (Probes.Root root : roots) {
            if (root.changes < RESTLESS) visit(root);
        }
        // A variable that runs through the points or the centres shows nothing new.
        for (Probes.Root root : roots) {
            if (root.changes >= RESTLESS && !inCollections.containsKey(root.value)) visit(root);
        }
        if (isFull()) return false;
        for (Path path : paths) path.close(look);
        for (Path path : paths) path.width = -1;
        return true;
    }

    private void visit(Probes.Root root) {
        try {
            if (root.value != null) visit(root.value, origin.child(root.owner).child(root.name), 0);
        } catch (RuntimeException | ReflectiveOperationException | LinkageError unreadable) {
            // such as a view of a list that has changed since, or a field whose class is missing
        }
    }

    /** Gives the object that the caller is to store in this one's place, or null. */
    private Object visit(Object value, Path path, int level) throws ReflectiveOperationException {
        if (++visits > MOST_VISITS || level > DEEPEST || paths.size() > MOST_PATHS) return null;
        if (value == null) {
            path.addIdentity(0);
            return null;
        }
        Class<?> type = value.getClass();
        boolean isJdk = type.getClassLoader() == null;
        entered[level] = type;
        if (isJdk && value instanceof Number number) {
            path.fractional |= !(value instanceof Integer || value instanceof Long || value instanceof Short);
            Double other = path.add(number.doubleValue());
            return other == null ? null : Rewrite.like(number, other);
        } else if (value instanceof Boolean truth) path.add(truth ? 1 : 0);
        else if (value instanceof Character letter) path.add(letter);
        else if (value instanceof String || value instanceof Enum) path.addIdentity(value.hashCode());
        else {
            path.addIdentity(System.identityHashCode(value));
            if (path.depth == 1 && !(value instanceof Object[] || value instanceof Collection)) inCollections.put(value, value);
            if (value instanceof Color colour && isJdk) return visitColour(colour, path);
            if (path.depth == 0 && large.containsKey(value)) return null;
            long visitsBefore = visits;
            if (type.isArray()) visitArray(value, path, level);
            else visitJdkPart(value, path, level);
            if (path.depth == 0 && visits - visitsBefore > LARGE) large.put(value, value);
            if (!isJdk && !type.isArray() && timesEntered(type, level) < 2) visitFields(value, path, level);
        }
        return null;
    }

    private void visitArray(Object array, Path path, int level) throws ReflectiveOperationException {
        if (array instanceof Object[] items) {
            visitItems(items, path, level);
            return;
        }
        if (array instanceof byte[] || array instanceof char[]) return; // text and buffers
        int length = Array.getLength(array);
        if ((visits += length) > MOST_VISITS || length > MOST_KEPT) return;
        Path elements = path.elements(length);
        elements.fractional |= array instanceof double[] || array instanceof float[];
        int used = 0;
        for (int i = 0; i < length; i++) {
            double number = array instanceof double[] doubles ? doubles[i]
                : array instanceof int[] integers ? integers[i]
                : array instanceof boolean[] truths ? (truths[i] ? 1 : 0) : Array.getDouble(array, i);
            if (number != 0) used++;
            Double other = elements.add(number);
            if (other != null) Array.set(array, i, Rewrite.like((Number) Array.get(array, i), other));
        }
        longest = Math.max(longest, used);
    }

    private void visitItems(Object[] items, Path path, int level) throws ReflectiveOperationException {
        Path elements = path.elements(items.length);
        int used = 0;
        for (int i = 0; i < items.length; i++) {
            Object item = items[i];
            // From a point through its cluster to all the members would be n times the work.
            if (item != null && isOwn(item.getClass()) && timesEntered(item.getClass(), level + 1) > 0) return;
            if (elements.depth == 1) {
                topIndex = i;
                topLength = items.length;
            }
            Object other = visit(item, elements, level + 1);
            if (other != null) items[i] = other;
            if (item != null && !(item instanceof double[] row && isZero(row))) used++;
        }
        longest = Math.max(longest, used);
    }

    private static boolean isZero(double[] row) {
        for (double number : row) {
            if (number != 0) return false;
        }
        return true;
    }

    private void visitJdkPart(Object value, Path path, int level) throws ReflectiveOperationException {
        Class<?> base = value.getClass();
        while (isOwn(base)) base = base.getSuperclass();
        // An abstract class would call the student's methods.
        if (base == Object.class || Modifier.isAbstract(base.getModifiers())) return;
        if (value instanceof Collection<?> items) {
            Object[] copy = items.toArray();
            visitItems(copy, path, level);
            if (rewrite != null && value instanceof List<?> list) Rewrite.storeChanges(copy, list);
            path.elements.unordered |= !(value instanceof List);
        } else if (value instanceof Map<?, ?> map) {
            visitItems(map.entrySet().toArray(), path, level);
            path.elements.unordered = true;
        } else if (value instanceof Map.Entry<?, ?> entry) {
            visit(entry.getKey(), path.child("key"), level + 1);
            visit(entry.getValue(), path.child("value"), level + 1);
        } else if (value instanceof Optional<?> optional) {
            visit(optional.orElse(null), path.child("value"), level + 1);
        } else if (value instanceof BufferedImage image) {
            visitImage(image, path);
        } else if (base.getName().startsWith("java.awt.") && value instanceof Point2D point) {
            visitPoint(point, path);
        }
    }

    private void visitImage(BufferedImage image, Path path) throws ReflectiveOperationException {
        int width = image.getWidth(), height = image.getHeight();
        if (isOwn(image.getClass()) || (long) width * height > MOST_PIXELS) return;
        int[] pixels = image.getRGB(0, 0, width, height, null, 0, width);
        visitArray(pixels, path, 0);
        if (rewrite != null) image.setRGB(0, 0, width, height, pixels, 0, width);
    }

    private static void visitPoint(Point2D point, Path path) {
        path.child("x").fractional = path.child("y").fractional = !(point instanceof java.awt.Point);
        Double x = path.child("x").add(point.getX()), y = path.child("y").add(point.getY());
        if (x == null && y == null) return;
        point.setLocation(Objects.requireNonNullElse(x, point.getX()), Objects.requireNonNullElse(y, point.getY()));
    }

    /** As the one number that `getRGB` gives. */
    private static Color visitColour(Color colour, Path path) {
        Double other = path.child("rgb").add(colour.getRGB());
        return other == null ? null : new Color(other.intValue());
    }

    private void visitFields(Object value, Path path, int level) throws ReflectiveOperationException {
        for (Field field : fieldsOf(value.getClass())) {
            if (path.depth == 0 && field.getType().isPrimitive()) continue;
            Object other = visit(field.get(value), path.child(field.getName()), level + 1);
            if (other != null) field.set(value, other);
        }
    }

    private Field[] fieldsOf(Class<?> type) {
        if (!isOwn(type)) return NO_FIELDS;
        Field[] known = fields.get(type);
        if (known != null) return known;
        List<Field> all = new ArrayList<>(Arrays.asList(fieldsOf(type.getSuperclass())));
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
            field.setAccessible(true);
            all.add(field);
        }
        fields.put(type, known = all.toArray(NO_FIELDS));
        return known;
    }

    private boolean isOwn(Class<?> type) {
        return type.getClassLoader() != null && program.paths.containsKey(type.getName());
    }

    private int timesEntered(Class<?> type, int level) {
        int times = 0;
        for (int above = 0; above < level; above++) {
            if (entered[above] == type) times++;
        }
        return times;
    }

    /** Gives a traces.Column for each path that ever held a number. */
    List<Object> describe() {
        List<Object> columns = new ArrayList<>();
        for (Path path : paths) {
            if (path.versions.isEmpty()) continue;
            // Parallel arrays are neighbours in the same way as the fields of one object.
            Path holder = path.parent;
            for (Path step = path; step.parent.elements == step; step = step.parent) holder = step.parent.parent;
            columns.add(List.of(path.name, holder.name, path.top.name, path.depth, path.isIdentity,
                !path.fractional, path.top.unordered, path.longest, path.looks, path.versions));
        }
        return columns;
    }
}
