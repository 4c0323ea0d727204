package kmeanskit;

import java.lang.reflect.Parameter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.List;
import java.util.Objects;

/** One input of a call, made in the type that the adapter declares. */
final class Input {
    final String name;
    private final Class<?> type;
    private final int dimensions;
    private final long whole;
    private final double[][] rows;
    private Object given;

    Input(Parameter parameter, Request request) {
        name = parameter.getName();
        type = parameter.getType();
        List<Long> shape = request.get("shape");
        dimensions = shape.size();
        whole = request.number("whole");
        byte[] bytes = request.get("doubles");
        DoubleBuffer doubles = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer();
        int columns = dimensions == 0 ? 1 : shape.get(dimensions - 1).intValue();
        rows = new double[dimensions == 2 ? shape.get(0).intValue() : 1][columns];
        for (double[] row : rows) doubles.get(row);
    }

    int size() {
        return rows.length == 0 ? 0 : rows.length * rows[0].length;
    }

    Object create() {
        given = convert();
        return given;
    }

    boolean changed() {
        return given != null && type.isArray() && !Objects.deepEquals(given, convert());
    }

    private Object convert() {
        if (dimensions == 0) {
            if (type == int.class) return (int) whole;
            if (type == long.class) return whole;
            if (type == double.class) return rows[0][0];
            if (type == boolean.class) return whole != 0;
        } else if (dimensions == 1) {
            if (type == double[].class) return rows[0].clone();
            if (type == int[].class) return integers(rows[0]);
        } else if (type == double[][].class) {
            double[][] copy = new double[rows.length][];
            for (int row = 0; row < rows.length; row++) copy[row] = rows[row].clone();
            return copy;
        } else if (type == int[][].class) {
            int[][] copy = new int[rows.length][];
            for (int row = 0; row < rows.length; row++) copy[row] = integers(rows[row]);
            return copy;
        }
        throw new Glue.Mismatch(name + " has " + dimensions + " dimensions and cannot be a " + type.getSimpleName());
    }

    private static int[] integers(double[] values) {
        int[] integers = new int[values.length];
        for (int i = 0; i < values.length; i++) integers[i] = (int) values[i];
        return integers;
    }
}
