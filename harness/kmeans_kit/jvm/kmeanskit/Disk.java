package kmeanskit;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The files of the current call, in memory. A path is matched by its last part, in any letter case. */
final class Disk {
    private static final int MOST_NAMES = 100;
    private static final int MOST_WRITTEN_BYTES = 16 << 20;
    private static final int BYTES_PER_WORK = 64;

    private static Map<String, byte[]> given;
    private static byte[] fallback;
    /** By the whole path, so that writing out/points.csv leaves in/points.csv alone. */
    private static final Map<String, ByteArrayOutputStream> written = new LinkedHashMap<>();
    /** Each path that was looked for, and whether it is one of the given files. */
    private static Map<String, Boolean> asked;
    private static int room;

    private Disk() {}

    /** `otherwise`, if not null, is the content of every other file that is looked for. */
    static synchronized void reset(Map<String, byte[]> files, byte[] otherwise) {
        given = files;
        fallback = otherwise;
        written.clear();
        asked = new LinkedHashMap<>();
        room = MOST_WRITTEN_BYTES;
    }

    static synchronized Map<String, Boolean> asked() {
        return new LinkedHashMap<>(asked);
    }

    static String baseName(String path) {
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    }

    private static boolean match(String path, String other) {
        return baseName(path).equalsIgnoreCase(baseName(other));
    }

    /** How many of their last parts are the same. */
    private static int sharedParts(String path, String other) {
        String[] ours = path.replace('\\', '/').split("/"), theirs = other.split("/");
        int count = 0;
        while (count < Math.min(ours.length, theirs.length)
            && ours[ours.length - 1 - count].equalsIgnoreCase(theirs[theirs.length - 1 - count])) count++;
        return count;
    }

    /** Null if there is no such file. */
    static synchronized byte[] content(String path) {
        if (written.containsKey(path)) return written.get(path).toByteArray();
        String nearest = null;
        for (String name : given.keySet()) {
            if (sharedParts(path, name) > (nearest == null ? 0 : sharedParts(path, nearest))) nearest = name;
        }
        if (nearest != null) {
            note(path, true);
            return given.get(nearest);
        }
        for (String name : written.keySet()) {
            if (match(path, name)) return written.get(name).toByteArray();
        }
        // The fallback runs out, or a search for a name that is still free would never end.
        return note(path, false) ? fallback : null;
    }

    private static boolean note(String path, boolean found) {
        String name = Plain.shorten(path);
        if (asked.size() < MOST_NAMES) asked.put(name, found);
        return asked.containsKey(name);
    }

    /** Every folder exists in a launch. What has no extension and is no file counts as one. */
    static synchronized boolean isFolder(String path) {
        if (Launch.current == null || written.containsKey(path)) return false;
        for (String name : given.keySet()) {
            if (match(path, name)) return false;
        }
        return baseName(path).lastIndexOf('.') < 1 || baseName(path).equals("..");
    }

    static synchronized boolean exists(String path) {
        return content(path) != null || isFolder(path) && asked.containsKey(path);
    }

    /** The base names of the given files in a folder of this name, or of all if there is no such folder. */
    static synchronized List<String> list(String folder) {
        List<String> all = new ArrayList<>(), within = new ArrayList<>();
        for (String name : given.keySet()) {
            all.add(baseName(name));
            if (match(folder, name.substring(0, Math.max(0, name.lastIndexOf('/'))))) within.add(baseName(name));
        }
        return within.isEmpty() ? all : within;
    }

    static byte[] read(String path) throws FileNotFoundException {
        byte[] content = content(path);
        if (content == null) throw new FileNotFoundException(path + " (No such file or directory)");
        Meter.charge(content.length / BYTES_PER_WORK);
        return content;
    }

    static InputStream open(String path) throws FileNotFoundException {
        return new ByteArrayInputStream(read(path));
    }

    static synchronized boolean delete(String path) {
        return written.remove(path) != null;
    }

    /** What does not fit is dropped. */
    static synchronized OutputStream create(String path, boolean append) {
        ByteArrayOutputStream file = append && written.containsKey(path) ? written.get(path) : new ByteArrayOutputStream();
        if (written.size() < MOST_NAMES || written.containsKey(path)) written.put(path, file);
        return new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int start, int length) {
                file.write(bytes, start, claim(length));
                Meter.charge(length / BYTES_PER_WORK);
            }
        };
    }

    private static synchronized int claim(int bytes) {
        int granted = Math.min(bytes, room);
        room -= granted;
        return granted;
    }
}
