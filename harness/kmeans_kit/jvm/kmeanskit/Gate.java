package kmeanskit;

/** What Guard puts before a use that is not free. `what` names the use, such as System.exit. */
public final class Gate {
    private Gate() {}

    /** In a program that was launched, this is an ordinary end. */
    public static void exit(String what) {
        throw Meter.stop(Launch.current == null ? Failure.here("exit-called", what) : null);
    }

    /** For a use of files that works on a launch's files in memory. */
    public static void file(String what) {
        if (Launch.current == null) forbidden(what);
    }

    /** For any other use of files. A program that was launched is not to blame for it. */
    public static void otherFile(String what) {
        file(what);
        unlisted(what);
    }

    /** For a use that is allowed, but changes the JVM for whoever comes next. */
    public static void leavesTraces(String what) {
        Meter.spoilt = true;
    }

    public static void forbidden(String what) {
        throw Meter.stop(Failure.here("forbidden-call", what));
    }

    /** In the Online-IDE an `int` does not overflow, so from there on the code would act otherwise. */
    public static void beforeSum(int left, int right) {
        if (left + right != (long) left + right) unreliable("overflow");
    }

    public static void beforeProduct(int left, int right) {
        if (left * right != (long) left * right) unreliable("overflow");
    }

    /** The code may act otherwise where the student runs it. */
    static void unreliable(String why) {
        throw Meter.stop(Failure.here("unreliable", why));
    }

    public static void unlisted(String what) {
        throw Meter.stop(Failure.here("unlisted-call", what));
    }
}
