package kmeanskit;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** What a whole program is started with: arguments, standard input and files. The other end is program.Launch. */
final class Launch {
    /** Null while code is called as a part, which gets none of these. */
    static volatile Launch current;

    private final Request request;
    private volatile boolean inputWasRead;

    Launch(Request request) {
        this.request = request;
    }

    /** Sets up the surroundings of the next call. */
    static void begin(Launch launch) {
        current = launch;
        if (launch == null) Disk.reset(Map.of(), null);
        else Disk.reset(launch.request.map("files"), launch.request.get("fallback"));
        System.setIn(launch == null ? InputStream.nullInputStream() : launch.keyboard());
    }

    boolean inputWasRead() {
        return inputWasRead;
    }

    /** Gives one line at a time, as a terminal does, or the first Scanner would take the lines of the next. */
    private InputStream keyboard() {
        return new ByteArrayInputStream(request.string("input").getBytes(StandardCharsets.UTF_8)) {
            @Override
            public synchronized int read() {
                inputWasRead = true;
                return super.read();
            }

            @Override
            public synchronized int read(byte[] into, int start, int length) {
                inputWasRead = true;
                int end = pos;
                while (end < count - 1 && buf[end] != '\n') end++;
                return super.read(into, start, Math.min(length, end + 1 - pos));
            }

            @Override
            public int available() {
                return 0;
            }
        };
    }

    /** Like the `java` command of version 25: `main` may lack `static`, `public` and its parameter. */
    void runMain() throws ReflectiveOperationException {
        Class<?> type = Glue.type(request.string("main"));
        List<String> arguments = request.get("arguments");
        Method main = find(type, String[].class);
        if (main == null) main = find(type);
        if (main == null) throw new Glue.Mismatch("no method " + type.getSimpleName() + ".main");
        Class.forName(type.getName(), true, type.getClassLoader()); // also if `main` is inherited
        Object receiver = Modifier.isStatic(main.getModifiers()) ? null : Glue.make(type);
        main.setAccessible(true);
        if (main.getParameterCount() == 0) main.invoke(receiver);
        else main.invoke(receiver, (Object) arguments.toArray(new String[0]));
        Threads.awaitOthers();
    }

    private static Method find(Class<?> type, Class<?>... parameters) {
        if (type == null) return null;
        try {
            return type.getDeclaredMethod("main", parameters);
        } catch (NoSuchMethodException absent) {
            return find(type.getSuperclass(), parameters);
        }
    }
}
