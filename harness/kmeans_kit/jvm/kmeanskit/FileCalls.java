package kmeanskit;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileFilter;
import java.io.FilenameFilter;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.Charset;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Stand-ins for the calls that use a file. They work on Disk, and take all text as UTF-8. */
public final class FileCalls {
    private FileCalls() {}

    public static Readable Scanner_new(File file) throws IOException {
        return new InputStreamReader(Disk.open(file.getPath()));
    }

    public static Readable Scanner_new(Path path) throws IOException {
        return Files_newBufferedReader(path);
    }

    public static OutputStream PrintStream_new(String path) {
        return Disk.create(path, false);
    }

    public static OutputStream PrintStream_new(File file) {
        return PrintStream_new(file.getPath());
    }

    public static OutputStream PrintWriter_new(String path) {
        return PrintStream_new(path);
    }

    public static OutputStream PrintWriter_new(File file) {
        return PrintStream_new(file);
    }

    public static OutputStream Formatter_new(String path) {
        return PrintStream_new(path);
    }

    public static OutputStream Formatter_new(File file) {
        return PrintStream_new(file);
    }

    public static boolean File_exists(File file) {
        return Disk.exists(file.getPath());
    }

    public static boolean File_canRead(File file) {
        return File_exists(file);
    }

    public static boolean File_canWrite() {
        return true;
    }

    public static boolean File_isFile(File file) {
        return Disk.content(file.getPath()) != null;
    }

    public static boolean File_isDirectory(File file) {
        return Disk.isFolder(file.getPath());
    }

    public static long File_length(File file) {
        return File_isFile(file) ? Disk.content(file.getPath()).length : 0;
    }

    public static boolean File_createNewFile(File file) {
        Disk.create(file.getPath(), true);
        return true;
    }

    public static File File_createTempFile(String prefix) {
        return new File(prefix + ".tmp");
    }

    public static boolean File_mkdir() {
        return true;
    }

    public static boolean File_mkdirs() {
        return true;
    }

    public static boolean File_delete(File file) {
        return Disk.delete(file.getPath());
    }

    public static void File_deleteOnExit() {}

    public static String[] File_list(File folder) {
        return Disk.list(folder.getPath()).toArray(new String[0]);
    }

    public static String[] File_list(File folder, FilenameFilter filter) {
        List<String> names = new ArrayList<>();
        for (File file : File_listFiles(folder, filter)) names.add(file.getName());
        return names.toArray(new String[0]);
    }

    public static File[] File_listFiles(File folder) {
        return File_listFiles(folder, (FileFilter) null);
    }

    public static File[] File_listFiles(File folder, FilenameFilter filter) {
        return File_listFiles(folder, (File file) -> filter.accept(folder, file.getName()));
    }

    public static File[] File_listFiles(File folder, FileFilter filter) {
        List<File> files = new ArrayList<>();
        for (String name : File_list(folder)) {
            if (filter == null || filter.accept(new File(folder, name))) files.add(new File(folder, name));
        }
        return files.toArray(new File[0]);
    }

    /** The real working folder is the cache, whose path is none of the student's business. */
    public static File File_getAbsoluteFile(File file) {
        return file.isAbsolute() ? file : new File("/", file.getPath());
    }

    public static File File_getCanonicalFile(File file) {
        return File_getAbsoluteFile(file);
    }

    public static String File_getAbsolutePath(File file) {
        return File_getAbsoluteFile(file).getPath();
    }

    public static String File_getCanonicalPath(File file) {
        return File_getAbsolutePath(file);
    }

    public static URI File_toURI(File file) throws URISyntaxException {
        String path = File_getAbsolutePath(file).replace('\\', '/');
        return new URI("file", null, path.startsWith("/") ? path : "/" + path, null); // C:/ on Windows
    }

    public static Path Path_toAbsolutePath(Path path) {
        return Path.of("/").resolve(path);
    }

    public static Path Path_toRealPath(Path path) {
        return Path_toAbsolutePath(path);
    }

    public static URI Path_toUri(Path path) throws URISyntaxException {
        return File_toURI(new File(path.toString()));
    }

    public static boolean Files_exists(Path path) {
        return Disk.exists(path.toString());
    }

    public static boolean Files_notExists(Path path) {
        return !Files_exists(path);
    }

    public static boolean Files_isReadable(Path path) {
        return Files_exists(path);
    }

    public static boolean Files_isRegularFile(Path path) {
        return Disk.content(path.toString()) != null;
    }

    public static boolean Files_isDirectory(Path path) {
        return Disk.isFolder(path.toString());
    }

    public static long Files_size(Path path) throws IOException {
        return Files_readAllBytes(path).length;
    }

    public static byte[] Files_readAllBytes(Path path) throws IOException {
        if (!Files_isRegularFile(path)) throw new NoSuchFileException(path.toString());
        return Disk.read(path.toString()).clone();
    }

    public static String Files_readString(Path path) throws IOException {
        return new String(Files_readAllBytes(path));
    }

    public static Stream<String> Files_lines(Path path) throws IOException {
        return Files_readString(path).lines();
    }

    public static List<String> Files_readAllLines(Path path) throws IOException {
        return new ArrayList<>(Files_lines(path).toList());
    }

    public static InputStream Files_newInputStream(Path path) throws IOException {
        return new ByteArrayInputStream(Files_readAllBytes(path));
    }

    public static BufferedReader Files_newBufferedReader(Path path) throws IOException {
        return new BufferedReader(new InputStreamReader(Files_newInputStream(path)));
    }

    public static Stream<Path> Files_list(Path folder) {
        List<Path> paths = new ArrayList<>();
        for (String name : Disk.list(folder.toString())) paths.add(folder.resolve(name));
        return paths.stream();
    }

    public static OutputStream Files_newOutputStream(Path path, OpenOption[] options) {
        return Disk.create(path.toString(), List.of(options).contains(StandardOpenOption.APPEND));
    }

    public static BufferedWriter Files_newBufferedWriter(Path path) {
        return new BufferedWriter(new OutputStreamWriter(Disk.create(path.toString(), false)));
    }

    public static Path Files_write(Path path, byte[] bytes, OpenOption[] options) throws IOException {
        Files_newOutputStream(path, options).write(bytes);
        return path;
    }

    public static Path Files_write(Path path, Iterable<?> lines, OpenOption[] options) throws IOException {
        StringBuilder text = new StringBuilder();
        for (Object line : lines) text.append(line).append('\n');
        return Files_writeString(path, text, options);
    }

    public static Path Files_write(Path path, Iterable<?> lines, Charset charset, OpenOption[] options) throws IOException {
        return Files_write(path, lines, options);
    }

    public static Path Files_writeString(Path path, CharSequence text, OpenOption[] options) throws IOException {
        return Files_write(path, text.toString().getBytes(), options);
    }

    public static Path Files_writeString(Path path, CharSequence text, Charset charset, OpenOption[] options) throws IOException {
        return Files_writeString(path, text, options);
    }

    public static Path Files_createFile(Path path) {
        Disk.create(path.toString(), true);
        return path;
    }

    public static Path Files_createDirectory(Path path) {
        return path;
    }

    public static Path Files_createDirectories(Path path) {
        return path;
    }

    public static void Files_delete(Path path) {
        Files_deleteIfExists(path);
    }

    public static boolean Files_deleteIfExists(Path path) {
        return Disk.delete(path.toString());
    }
}
