package kmeanskit;

import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** What a whole program is started with: arguments, standard input and files. The other end is calls.Launch. */
final class Launch {
    /** Null while code is called as a part, which gets none of these. */
    static volatile Launch current;

    private final Request request;
    private final Keyboard keyboard;
    private final List<Runnable> buttons = new CopyOnWriteArrayList<>();

    Launch(Request request) {
        this.request = request;
        keyboard = new Keyboard(request);
    }

    /** Sets up the surroundings of the next call. */
    static void begin(Launch launch) {
        current = launch;
        if (launch == null) Disk.reset(Map.of(), null);
        else Disk.reset(launch.request.map("files"), launch.request.get("fallback"));
        System.setIn(launch == null ? InputStream.nullInputStream() : launch.keyboard);
    }

    void addButton(Object button, ActionListener listener) {
        buttons.add(() -> listener.actionPerformed(new ActionEvent(button, ActionEvent.ACTION_PERFORMED, "")));
    }

    boolean inputWasRead() {
        return keyboard.wasRead;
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
        for (long number : request.<List<Long>>get("clicks")) {
            if (number < buttons.size()) buttons.get((int) number).run();
        }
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
