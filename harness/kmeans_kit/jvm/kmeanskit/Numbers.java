package kmeanskit;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing list of numbers, which numpy reads without a copy. Equal numbers have equal bits, also 0 and NaN. */
final class Numbers {
    private long[] bits = new long[8];
    int size;

    void add(double number) {
        if (size == bits.length) bits = Arrays.copyOf(bits, 2 * size);
        bits[size++] = Double.doubleToLongBits(number + 0.0);
    }

    boolean sameAs(Numbers other) {
        return Arrays.equals(bits, 0, size, other.bits, 0, other.size);
    }

    byte[] bytes() {
        ByteBuffer buffer = ByteBuffer.allocate(Long.BYTES * size).order(ByteOrder.LITTLE_ENDIAN);
        buffer.asLongBuffer().put(bits, 0, size);
        return buffer.array();
    }
}
