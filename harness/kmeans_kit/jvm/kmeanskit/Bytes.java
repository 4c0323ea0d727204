package kmeanskit;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** A growing row of bytes, written in the units of a class file. */
final class Bytes extends ByteArrayOutputStream {
    Bytes u1(int value) {
        write(value);
        return this;
    }

    Bytes u2(int value) {
        return u1(value >> 8).u1(value);
    }

    Bytes u4(int value) {
        return u2(value >> 16).u2(value);
    }

    Bytes all(byte[] bytes) {
        writeBytes(bytes);
        return this;
    }

    Bytes text(String text) throws IOException {
        new DataOutputStream(this).writeUTF(text);
        return this;
    }
}
