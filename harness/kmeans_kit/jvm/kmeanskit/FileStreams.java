package kmeanskit;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.Charset;

/** The classes that take the place of java.io's file streams. They work on Disk. */
public final class FileStreams {
    private FileStreams() {}

    /** For FileInputStream, and for reading a RandomAccessFile. */
    public static class In extends DataInputStream {
        private long length;

        public In(String path) throws IOException {
            super(new ByteArrayInputStream(Disk.read(path)));
            length = available();
        }

        public In(File file) throws IOException {
            this(file.getPath());
        }

        public In(String path, String mode) throws IOException {
            this(path);
        }

        public In(File file, String mode) throws IOException {
            this(file);
        }

        public In(FileDescriptor console) {
            super(System.in);
        }

        public long length() {
            return length;
        }

        public long getFilePointer() throws IOException {
            return length - available();
        }

        public void seek(long position) throws IOException {
            reset();
            skip(position);
        }
    }

    public static class TextIn extends InputStreamReader {
        public TextIn(String path) throws IOException {
            super(Disk.open(path));
        }

        public TextIn(String path, Charset charset) throws IOException {
            super(Disk.open(path), charset);
        }

        public TextIn(File file) throws IOException {
            this(file.getPath());
        }

        public TextIn(File file, Charset charset) throws IOException {
            this(file.getPath(), charset);
        }
    }

    public static class Out extends OutputStream {
        private final OutputStream target;

        public Out(String path, boolean append) {
            target = Disk.create(path, append);
        }

        public Out(String path) {
            this(path, false);
        }

        public Out(File file, boolean append) {
            this(file.getPath(), append);
        }

        public Out(File file) {
            this(file, false);
        }

        public Out(FileDescriptor console) {
            target = System.out;
        }

        @Override
        public void write(int value) throws IOException {
            target.write(value);
        }

        @Override
        public void write(byte[] bytes, int start, int length) throws IOException {
            target.write(bytes, start, length);
        }
    }

    public static class TextOut extends OutputStreamWriter {
        public TextOut(String path, Charset charset, boolean append) {
            super(Disk.create(path, append), charset);
        }

        public TextOut(String path, Charset charset) {
            this(path, charset, false);
        }

        public TextOut(String path, boolean append) {
            this(path, Charset.defaultCharset(), append);
        }

        public TextOut(String path) {
            this(path, false);
        }

        public TextOut(File file, Charset charset, boolean append) {
            this(file.getPath(), charset, append);
        }

        public TextOut(File file, Charset charset) {
            this(file.getPath(), charset);
        }

        public TextOut(File file, boolean append) {
            this(file.getPath(), append);
        }

        public TextOut(File file) {
            this(file.getPath());
        }
    }
}
