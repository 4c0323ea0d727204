package kmeanskit;

import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;

/** One call of an adapter's method or of a program's `main`, in surroundings that are the same each time. */
final class Call {
    /** Given up when static fields fill the heap, so that the failure can still be reported. */
    private static byte[] reserve;

    /** Null for a call of `main`. */
    private final Method method;
    private final Launch launch;
    private final long budget;
    private final long seed;
    private final boolean keepState;
    private final boolean watched, pairsReads;
    private final Rewrite rewrite;
    private final Double extremeDraw;
    private final List<Input> inputs = new ArrayList<>();

    Call(Method method, Request request) {
        this.method = method;
        budget = request.number("budget");
        seed = request.number("seed");
        keepState = request.flag("keep_state");
        watched = request.flag("watch");
        pairsReads = request.flag("pairs_reads");
        rewrite = request.get("rewrite") == null ? null : new Rewrite(request.get("rewrite"));
        extremeDraw = request.get("extreme_draw");
        Request started = request.get("launch");
        launch = started == null ? null : new Launch(started);
        if (method == null) return;
        Map<String, Request> given = request.map("inputs");
        for (Parameter parameter : method.getParameters()) inputs.add(new Input(parameter, given.get(parameter.getName())));
    }

    /** Gives a calls.Outcome. */
    Object run(Program program) {
        program.prepare(keepState, watched ? Watch.pass(program, pairsReads) : null);
        Chance.reset(seed, extremeDraw);
        Hashes.reset(seed);
        Time.reset(seed, budget);
        Machine.reset();
        Launch.begin(launch);
        Threads.watchCurrent();
        Output output = new Output(budget);
        PrintStream console = new PrintStream(output, false, StandardCharsets.UTF_8);
        System.setOut(console);
        System.setErr(console);
        Object value = null;
        if (reserve == null) reserve = new byte[1 << 20];
        Watch watch = watched ? new Watch(inputSize(), rewrite) : null;
        Meter.start(program, budget);
        try {
            value = invoke();
        } catch (InvocationTargetException thrown) {
            fail(program, thrown.getCause());
        } catch (Throwable thrown) {
            fail(program, thrown);
        }
        long work = budget - Meter.workLeft();
        Failure failure = Meter.finish();
        Threads.settle();
        Object trace = watched ? watch.finish(value, failure) : null;
        Locale.setDefault(Locale.US);
        TimeZone.setDefault(null);
        if (failure != null) program.noteFailure(failure);
        List<String> changed = new ArrayList<>();
        for (Input input : inputs) {
            if (input.changed()) changed.add(input.name);
        }
        return Reply.map(
            "value", failure == null ? value : null,
            "failure", failure == null ? null : failure.describe(),
            "output", output.text(),
            "files", Disk.asked(),
            "read_input", launch != null && launch.inputWasRead(),
            "changed", changed,
            "work", work,
            "hurried", Time.hurried(),
            "trace", trace);
    }

    private int inputSize() {
        int size = 0;
        for (Input input : inputs) size += input.size();
        return size;
    }

    private Object invoke() throws ReflectiveOperationException {
        if (method == null) {
            launch.runMain();
            return null;
        }
        Object[] arguments = new Object[inputs.size()];
        for (int i = 0; i < arguments.length; i++) arguments[i] = inputs.get(i).create();
        Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
        constructor.setAccessible(true);
        method.setAccessible(true);
        return new Plain(inputSize()).copy(method.invoke(constructor.newInstance(), arguments));
    }

    private static void fail(Program program, Throwable thrown) {
        if (thrown instanceof OutOfMemoryError) reserve = null;
        if (brokeJdk(thrown)) throw new IllegalStateException("this JVM is damaged", thrown);
        try {
            Meter.stop(Failure.thrown(program, thrown));
        } catch (Throwable again) { // an exception's own methods are student code too
            Meter.stop(new Failure("exception", thrown.getClass().getSimpleName(), "", List.of()));
        }
    }

    /** A JDK class stays unusable if an overflow once hit its initialiser, perhaps in other code. */
    private static boolean brokeJdk(Throwable thrown) {
        if (thrown.getClass() != NoClassDefFoundError.class || thrown.getMessage() == null) return false;
        return thrown.getMessage().matches("Could not initialize class (java|jdk|sun|kmeanskit)\\..*");
    }
}
