package kmeanskit;

import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Records a watched call: its subtractions, and looks at the heap. Probes puts in the calls.
 *
 * A look is taken when the code leaves a stretch of repetition. The clock counts loop rounds and
 * method calls, and a line is cold if it was not reached for as long as a walk over the longest
 * collection takes. The first line after a pass over the points is always cold. So the look sees
 * the centres that the pass used and the labels that it gave, before anything is moved or cleared.
 */
public final class Watch {
    private static final int SHORTEST_STRETCH = 4, LONGEST_STRETCH = 2000, MOST_LOOKS = 5000, MOST_READS = 32;
    private static final int MOST_SUBTRACTIONS = 400_000, MOST_STORES = 200_000, MOST_EVENTS = 200_000;
    /** For each number of the input: enough for some hundred passes, and it keeps endless runs cheap. */
    private static final int SUBTRACTIONS_PER_INPUT = 800, SUBTRACTIONS_OF_PROGRAMS = 150_000;
    /** Large data gets room for some passes all the same. */
    private static final int SUBTRACTIONS_PER_ELEMENT = 100, MOST_FOR_LARGE_DATA = 600_000;

    /** In place of a site: an exception was caught. */
    private static final int CAUGHT = -1;

    private static Probes probes;
    private static long allTurns;
    /** Null unless a call is being recorded. */
    private static volatile Watch current;

    private final Rewrite rewrite;
    private Heap heap = new Heap(probes.program, null);
    private final Numbers subtractions = new Numbers(), stores = new Numbers(), events = new Numbers();
    private final int room;
    private long clock = LONGEST_STRETCH;
    private int stretch = SHORTEST_STRETCH;
    private long lastGap = Integer.MAX_VALUE;
    private int looks;
    private boolean lookIsDue, looking, complete = true;
    private double lastLeft, lastRight;
    private int lastSite = -1;

    /** `inputSize` is 0 if the code brings its own data. `rewrite` may be null. */
    Watch(int inputSize, Rewrite rewrite) {
        this.rewrite = rewrite;
        room = inputSize == 0 ? SUBTRACTIONS_OF_PROGRAMS : (int) Math.min(MOST_SUBTRACTIONS, (long) SUBTRACTIONS_PER_INPUT * inputSize);
        for (int site = 0; site < probes.siteCount; site++) {
            probes.sites[site].lastReached = 0;
            probes.sites[site].count = 0;
            probes.sites[site].turns = 0;
        }
        current = this;
    }

    /** The edits that make this program's classes watchable. */
    static Program.Pass pass(Program program, boolean pairsReads) {
        if (probes == null || probes.program != program || probes.pairsReads != pairsReads) probes = new Probes(program, pairsReads);
        return probes;
    }

    public static void enter() {
        Watch watch = current;
        if (watch != null) watch.clock++;
    }

    public static void turn(int site) {
        if (site < probes.siteCount) probes.sites[site].turns++;
        allTurns++;
        enter();
        line(site);
    }

    public static void line(int site) {
        Watch watch = current;
        if (watch != null) watch.reach(site);
    }

    public static void hold(Object value, int root) {
        Probes.Root[] roots = probes.roots;
        Watch watch = current;
        if (watch == null || root >= roots.length) return;
        watch.lookIsDue |= roots[root].value == null && watch.subtractions.size == 0; // to see the input as it came
        if (roots[root].value != value && roots[root].changes < Integer.MAX_VALUE) roots[root].changes++;
        roots[root].value = value;
        if (value instanceof Throwable) watch.noteEvent(CAUGHT);
    }

    public static double minus(double left, double right, int site) {
        Watch watch = current;
        if (watch != null) watch.subtract(left, right, site);
        return left - right;
    }

    public static float minus(float left, float right, int site) {
        minus((double) left, (double) right, site);
        return left - right;
    }

    public static long minus(long left, long right, int site) {
        minus((double) left, (double) right, site);
        return left - right;
    }

    public static int minus(int left, int right, int site) {
        minus((double) left, (double) right, site);
        return left - right;
    }

    /** Point2D.distance subtracts where no probe can be put. */
    public static void between(Object one, Object other, int site) {
        if (one instanceof Point2D a && other instanceof Point2D b) {
            minus(a.getX(), b.getX(), site);
            minus(a.getY(), b.getY(), site);
        }
    }

    /**
     * For a distance with no `p - c` in it. Two different numbers that a line reads in turn stand in for that,
     * so `p * p - c * c` and `(p + c) * (p + c)` each give (p, c) once.
     */
    public static double read(double value, int line) {
        Watch watch = current;
        if (watch != null) watch.pairUp(value, line);
        return value;
    }

    public static float read(float value, int line) {
        read((double) value, line);
        return value;
    }

    private synchronized void pairUp(double value, int line) {
        Probes.Site site = probes.sites[line];
        long visit = allTurns + site.count;
        if (site.visit != visit) site.read.clear();
        site.visit = visit;
        if (site.read.contains(value) || site.read.size() == MOST_READS) return;
        site.read.add(value);
        if (site.read.size() % 2 == 0) subtract(site.read.get(site.read.size() - 2), value, line + 1);
    }

    public static double store(double value, int site) {
        Watch watch = current;
        if (watch != null) watch.noteStore(value, site);
        return value;
    }

    public static float store(float value, int site) {
        store((double) value, site);
        return value;
    }

    private synchronized void reach(int number) {
        if (looking || !complete || number >= probes.siteCount) return;
        Probes.Site site = probes.sites[number];
        long gap = clock - site.lastReached;
        boolean cold = gap >= stretch;
        // Among few points, the lines for each point are cold too. The first after them is far colder.
        lookIsDue |= gap > 2 * lastGap;
        lastGap = gap;
        site.lastReached = clock;
        site.count++;
        if (cold && lookIsDue) look();
        lookIsDue = !cold;
        if (cold) noteEvent(number);
    }

    private synchronized void noteEvent(int site) {
        if (rewrite != null && events.size == 2 * rewrite.event) rewriteHeap();
        events.add(site);
        events.add(looks);
        if (events.size > 2 * MOST_EVENTS) overflow();
    }

    /** The record starts anew, so that it shows one set of points. The events stay: they tell the loops. */
    private void rewriteHeap() {
        heap = new Heap(probes.program, rewrite);
        look();
        heap = new Heap(probes.program, null);
        subtractions.size = stores.size = 0;
        look();
    }

    private synchronized void subtract(double left, double right, int site) {
        if (looking || !complete) return;
        lookIsDue = true;
        // (a - b) * (a - b) measures once. Other subtractions repeat by chance, and are kept.
        boolean repeats = site != lastSite && Double.compare(left, lastLeft) == 0 && Double.compare(right, lastRight) == 0;
        if (repeats && probes.sites[site].isFactor) return;
        lastLeft = left;
        lastRight = right;
        lastSite = site;
        subtractions.add(left);
        subtractions.add(right);
        subtractions.add(site);
        subtractions.add(looks);
        if (subtractions.size / 4 < Math.max(room, Math.min(MOST_FOR_LARGE_DATA, SUBTRACTIONS_PER_ELEMENT * heap.longest))) return;
        look();
        overflow();
    }

    private synchronized void noteStore(double value, int site) {
        if (looking || !complete || stores.size >= 3 * MOST_STORES) return;
        stores.add(value);
        stores.add(site);
        stores.add(looks);
    }

    private void look() {
        looking = true;
        complete = false; // and stays so if the stack or the memory runs out on the way
        try {
            complete = heap.look(looks, probes.roots);
        } finally {
            looking = false;
        }
        if (!complete) {
            overflow();
            return;
        }
        if (++looks == MOST_LOOKS) overflow();
        stretch = Math.max(SHORTEST_STRETCH, Math.min(LONGEST_STRETCH, heap.longest * 9 / 10));
    }

    private void overflow() {
        complete = false;
        current = null;
    }

    /** Takes a last look, also at what the call returned, and gives a traces.Trace. */
    synchronized Object finish(Object result, Failure failure) {
        current = null;
        Probes.Root[] roots = Arrays.copyOf(probes.roots, probes.roots.length + 1);
        Probes.Root returned = roots[roots.length - 1] = new Probes.Root();
        returned.owner = "kit";
        returned.name = "result";
        returned.value = result;
        // After running out of memory there is no room for a look.
        if (failure != null && failure.id().equals("out-of-memory")) complete = false;
        if (complete && (complete = heap.look(looks, roots))) looks++;
        for (Probes.Root root : roots) {
            root.value = null;
            root.changes = 0;
        }
        List<Object> sites = new ArrayList<>();
        for (int number = 0; number < probes.siteCount; number++) {
            Probes.Site site = probes.sites[number];
            int loopEnd = site.loop == null ? 0 : site.loop.lastLine();
            sites.add(List.of(site.file, site.line, site.method, site.methodNumber, loopEnd, site.thenStores,
                site.divides, site.count, site.turns));
        }
        return Reply.map(
            "looks", looks, "visits", heap.visits, "complete", complete, "failed", failure != null, "sites", sites, "columns", heap.describe(),
            "subtractions", subtractions.bytes(), "stores", stores.bytes(), "events", events.bytes());
    }
}
