package kmeanskit;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A MessagePack map from session.py. Its values are null, Boolean, Long, Double, String, byte[], lists and such maps. */
final class Request {
    final Map<String, Object> values = new LinkedHashMap<>();

    static Request unpack(byte[] bytes) {
        return (Request) read(ByteBuffer.wrap(bytes));
    }

    @SuppressWarnings("unchecked")
    <T> T get(String key) {
        return (T) values.get(key);
    }

    long number(String key) {
        return (Long) values.get(key);
    }

    String string(String key) {
        return (String) values.get(key);
    }

    boolean flag(String key) {
        return (Boolean) values.get(key);
    }

    /** A map whose values are all of one type. */
    @SuppressWarnings("unchecked")
    <T> Map<String, T> map(String key) {
        return (Map<String, T>) ((Request) values.get(key)).values;
    }

    private static Object read(ByteBuffer in) {
        int tag = in.get() & 0xff;
        if (tag < 0x80 || tag >= 0xe0) return (long) (byte) tag;
        if (tag < 0x90) return map(in, tag & 0x0f);
        if (tag < 0xa0) return list(in, tag & 0x0f);
        if (tag < 0xc0) return string(in, tag & 0x1f);
        return switch (tag) {
            case 0xc0 -> null;
            case 0xc2, 0xc3 -> tag == 0xc3;
            case 0xc4, 0xc5, 0xc6 -> bytes(in, unsigned(in, 1 << tag - 0xc4));
            case 0xcb -> in.getDouble();
            case 0xcc, 0xcd, 0xce, 0xcf -> unsigned(in, 1 << tag - 0xcc);
            case 0xd0 -> (long) in.get();
            case 0xd1 -> (long) in.getShort();
            case 0xd2 -> (long) in.getInt();
            case 0xd3 -> in.getLong();
            case 0xd9, 0xda, 0xdb -> string(in, unsigned(in, 1 << tag - 0xd9));
            case 0xdc, 0xdd -> list(in, unsigned(in, 2 << tag - 0xdc));
            case 0xde, 0xdf -> map(in, unsigned(in, 2 << tag - 0xde));
            default -> throw new IllegalArgumentException("MessagePack type " + tag);
        };
    }

    private static long unsigned(ByteBuffer in, int size) {
        long value = 0;
        for (int i = 0; i < size; i++) value = value << 8 | in.get() & 0xff;
        return value;
    }

    private static byte[] bytes(ByteBuffer in, long length) {
        byte[] bytes = new byte[(int) length];
        in.get(bytes);
        return bytes;
    }

    private static String string(ByteBuffer in, long length) {
        return new String(bytes(in, length), StandardCharsets.UTF_8);
    }

    private static List<Object> list(ByteBuffer in, long size) {
        List<Object> list = new ArrayList<>();
        while (list.size() < size) list.add(read(in));
        return list;
    }

    private static Request map(ByteBuffer in, long size) {
        Request map = new Request();
        for (long left = size; left > 0; left--) map.values.put((String) read(in), read(in));
        return map;
    }
}
