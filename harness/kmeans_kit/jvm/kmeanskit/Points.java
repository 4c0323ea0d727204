package kmeanskit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;

/**
 * The part of Glue that goes between rows of numbers and the student's own points. `fields` name
 * a point's coordinates: one for each axis, one that holds them all, or none for a plain array.
 * A null result stays null, for the task to judge.
 */
public abstract class Points {
    /** Each call has an adapter of its own. */
    Points() {
        Copies.forget();
    }

    /** One object for each row, made from the row and its index. Changes to them are noticed. */
    public static List<Object> objects(
            double[][] rows, BiFunction<double[], Integer, Object> maker, String... fields) {
        List<Object> objects = new ArrayList<>();
        for (double[] row : rows) objects.add(maker.apply(row.clone(), objects.size()));
        if (fields.length > 0) Copies.watch(objects, rows, fields);
        return objects;
    }

    /** The converted copy of this argument that the code was given. */
    public static Object handed(Object argument) {
        return Copies.handed(argument);
    }

    public static double[][] rows(Object points, String... fields) {
        if (points == null) return null;
        List<Object> items = values(points);
        double[][] rows = new double[items.size()][];
        for (int i = 0; i < rows.length; i++) rows[i] = row(items.get(i), fields);
        return rows;
    }

    public static List<Object> each(Object objects, String field) {
        if (objects == null) return null;
        List<Object> values = values(objects);
        values.replaceAll(object -> object == null ? null : Glue.get(object, field));
        return values;
    }

    public static Object keys(Object map) {
        return map == null ? null : ((Map<?, ?>) map).keySet();
    }

    /**
     * The label of each point, from lists of points or of indices, a map to such, or a map to labels.
     * A point in no group gets -1; a member too many adds a label, so that neither can pass.
     */
    public static List<Integer> labels(Object groups, Object points, String... fields) {
        if (groups == null) return null;
        List<Object> given = Copies.items(points);
        Map<Object, Integer> indices = new IdentityHashMap<>();
        for (Object point : given) indices.put(point, indices.size());
        List<Integer> labels = new ArrayList<>(Collections.nCopies(given.size(), -1));
        List<Member> copied = new ArrayList<>();
        for (Member member : members(groups)) {
            Object point = member.point instanceof Integer i ? given.get(i) : member.point;
            Integer index = indices.remove(point);
            if (index == null) copied.add(new Member(point, member.label));
            else labels.set(index, member.label);
        }
        Map<List<Float>, Deque<Integer>> open = new HashMap<>();
        for (int i = 0; i < given.size(); i++) {
            if (!indices.containsKey(given.get(i))) continue;
            open.computeIfAbsent(place(given.get(i), fields), place -> new ArrayDeque<>()).add(i);
        }
        for (Member member : copied) {
            Integer index = open.getOrDefault(place(member.point, fields), new ArrayDeque<>()).poll();
            if (index == null) labels.add(member.label);
            else labels.set(index, member.label);
        }
        return labels;
    }

    private record Member(Object point, int label) {}

    private static List<Member> members(Object groups) {
        List<Object> values = values(groups);
        List<Object> keys = groups instanceof Map ? Glue.list(keys(groups)) : null;
        List<Member> members = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            Object key = keys == null ? null : keys.get(i);
            if (values.get(i) instanceof Integer label) {
                members.add(new Member(key, label));
            } else if (values.get(i) != null) {
                int label = key instanceof Integer number ? number : i;
                for (Object point : Glue.list(values.get(i))) members.add(new Member(point, label));
            }
        }
        return members;
    }

    /** In floats, since the code's copy of a point may be. */
    private static List<Float> place(Object point, String[] fields) {
        List<Float> place = new ArrayList<>();
        double[] row = row(point, fields);
        for (int d = 0; row != null && d < row.length; d++) place.add((float) row[d]);
        return place;
    }

    private static double[] row(Object point, String[] fields) {
        if (point == null) return null;
        // The input may be plain rows, and only the result be made of objects.
        if (fields.length == 0 || point instanceof double[]) return numbers(point);
        List<Object> values = new ArrayList<>();
        for (String field : fields) values.add(Glue.get(point, field));
        return numbers(fields.length > 1 ? values : values.get(0));
    }

    private static double[] numbers(Object numbers) {
        if (numbers == null || numbers instanceof double[]) return (double[]) numbers;
        if (numbers instanceof Map<?, ?> named) numbers = new TreeMap<>(named).values();
        List<Object> values = numbers instanceof Number ? List.of(numbers) : Glue.list(numbers);
        double[] row = new double[values.size()];
        for (int d = 0; d < row.length; d++) {
            row[d] = values.get(d) == null ? Double.NaN : ((Number) values.get(d)).doubleValue();
        }
        return row;
    }

    private static List<Object> values(Object items) {
        return Glue.list(items instanceof Map<?, ?> map ? map.values() : items);
    }
}
