package kmeanskit;

import java.io.ByteArrayOutputStream;
import java.io.Console;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.text.MessageFormat;
import java.util.Map;
import java.util.Properties;
import java.util.ResourceBundle;
import java.util.concurrent.ForkJoinPool;

/** Stand-ins for what belongs to the whole JVM or differs between machines. */
public final class Machine {
    private static final String[] PROPERTIES = {
        "line.separator", "\n", "file.separator", "/", "path.separator", ":", "file.encoding", "UTF-8",
        "user.dir", ".", "user.home", ".", "user.name", "student", "user.language", "en", "java.io.tmpdir", ".",
        "os.name", "Linux", "os.arch", "amd64", "os.version", "6", "java.vendor", "OpenJDK", "java.vm.name", "OpenJDK",
        "java.version", System.getProperty("java.version"),
        "java.specification.version", System.getProperty("java.specification.version")};

    private static Properties properties;
    private static ForkJoinPool pool;

    private Machine() {}

    static synchronized void reset() {
        properties = null;
    }

    public static synchronized Properties System_getProperties() {
        if (properties == null) {
            properties = new Properties();
            for (int i = 0; i < PROPERTIES.length; i += 2) properties.put(PROPERTIES[i], PROPERTIES[i + 1]);
        }
        return properties;
    }

    public static String System_getProperty(String key) {
        return System_getProperties().getProperty(key);
    }

    public static String System_getProperty(String key, String otherwise) {
        return System_getProperties().getProperty(key, otherwise);
    }

    public static String System_setProperty(String key, String value) {
        return (String) System_getProperties().setProperty(key, value);
    }

    public static String System_clearProperty(String key) {
        return (String) System_getProperties().remove(key);
    }

    public static Map<String, String> System_getenv() {
        return Map.of();
    }

    public static String System_getenv(String name) {
        return null;
    }

    public static Console System_console() {
        return null;
    }

    public static long System_currentTimeMillis() {
        return Time.millis();
    }

    public static long System_nanoTime() {
        return Time.nanos();
    }

    public static int System_identityHashCode(Object object) {
        return Hashes.identity(object);
    }

    public static System.Logger System_getLogger(String name) {
        return new Log(name);
    }

    public static void System_gc() {}

    public static void System_runFinalization() {}

    public static void Runtime_gc() {}

    public static void Runtime_runFinalization() {}

    public static void Runtime_addShutdownHook() {}

    /** The real one keeps reading from the first call's standard input. */
    public static String IO_readln() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        int next;
        while ((next = System.in.read()) >= 0 && next != '\n') line.write(next);
        return next < 0 && line.size() == 0 ? null : line.toString(StandardCharsets.UTF_8);
    }

    public static ByteBuffer ByteBuffer_allocateDirect(int size) {
        return ByteBuffer.allocate(size);
    }

    /** The real one has no threads, so that parallel streams run in a repeatable order. */
    public static synchronized ForkJoinPool ForkJoinPool_commonPool() {
        Meter.spoilt = true;
        if (pool == null || pool.isShutdown()) pool = new ForkJoinPool(2);
        return pool;
    }

    private record Log(String getName) implements System.Logger {
        @Override
        public boolean isLoggable(Level level) {
            return level.getSeverity() >= Level.INFO.getSeverity();
        }

        @Override
        public void log(Level level, ResourceBundle bundle, String message, Throwable thrown) {
            if (isLoggable(level)) System.err.println(level + ": " + message);
        }

        @Override
        public void log(Level level, ResourceBundle bundle, String format, Object... values) {
            if (!isLoggable(level)) return;
            boolean hasPlaces = values != null && format != null && format.contains("{0");
            log(level, bundle, hasPlaces ? MessageFormat.format(format, values) : format, (Throwable) null);
        }
    }
}
