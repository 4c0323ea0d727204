"""One right algorithm behind many signatures: each must be understood with no set-up."""

# ruff: noqa: E501 (lines of Java)

import pytest

ENGINE = """
class Engine {
    double[][] c; int[] l; int n;
    Engine(Object points, int k, int max) {
        double[][] p = (double[][]) points;
        c = java.util.Arrays.stream(p).limit(k).map(double[]::clone).toArray(double[][]::new);
        for (int[] old = {}; n < max && !java.util.Arrays.equals(old, l); n++) {
            old = l; l = new int[p.length];
            double[][] sum = new double[k][p[0].length]; int[] size = new int[k];
            for (int i = 0; i < p.length; i++) {
                for (int j = 0; j < k; j++) if (gap(p[i], c[j]) < gap(p[i], c[l[i]])) l[i] = j;
                size[l[i]]++;
                for (int d = 0; d < p[i].length; d++) sum[l[i]][d] += p[i][d];
            }
            for (int j = 0; j < k; j++) for (int d = 0; size[j] > 0 && d < c[j].length; d++)
                c[j][d] = sum[j][d] / size[j];
        }
    }
    static double gap(double[] a, double[] b) {
        double s = 0; for (int d = 0; d < a.length; d++) s += (a[d] - b[d]) * (a[d] - b[d]);
        return s;
    }
}"""
XY = "pts.stream().map(p -> new double[] {p.x, p.y}).toArray(double[][]::new)"
SIGNATURES = {
    "estimator": """class KMeans { private int k, iterations; private Engine e;
        KMeans(int k) { this(k, 100); }
        KMeans(int k, int iterations) { this.k = k; this.iterations = iterations; }
        KMeans fit(double[][] X) { e = new Engine(X, k, iterations); return this; }
        int[] predict(double[][] X) { return null; }
        int getIterations() { return iterations; }
        double[][] getClusterCenters() { return e.c; } }""",
    "terse-record": """class Main { record R(int[] a, double[][] c) {}
        static R go(double[][] p, int n) { var e = new Engine(p, n, 99); return new R(e.l, e.c); } }
        class Util { static double[][] pick(double[][] data, int k) { return Arrays.copyOf(data, k); } }""",
    "array-to-fill": """class Kmeans {
        static void kmeans(double[][] daten, int n, int dim, int k, int[] zuordnung) {
            System.arraycopy(new Engine(daten, k, 99).l, 0, zuordnung, 0, n); } }""",
    "lists-of-indices": """class Kmeans { Map<Integer, List<Integer>> cluster(Vector<Double[]> data, int k) {
        Object p = data.stream().map(r -> Arrays.stream(r).mapToDouble(v -> v).toArray()).toArray(double[][]::new);
        int[] l = new Engine(p, k, 99).l; Map<Integer, List<Integer>> m = new HashMap<>();
        for (int i = 0; i < l.length; i++) m.computeIfAbsent(l[i], j -> new ArrayList<>()).add(i);
        return m; } }""",
    "bare-fields": f"""class P {{ double x, y; }}
        class Cluster {{ double sumX, sumY; P centroid = new P(); Set<P> points = new HashSet<>(); }}
        class Kmeans {{ static Cluster[] run(LinkedList<P> pts, int k, boolean verbose) {{
            var e = new Engine({XY}, k, 99); Cluster[] all = new Cluster[k];
            for (int j = 0; j < k; j++) {{
                all[j] = new Cluster(); all[j].centroid.x = e.c[j][0]; all[j].centroid.y = e.c[j][1]; }}
            for (int i = 0; i < e.l.length; i++) all[e.l[i]].points.add(pts.get(i));
            return all; }} }}""",
    "map-to-labels": f"""class P {{ final double x, y; P(double y, double x) {{ this.x = x; this.y = y; }} }}
        class Kmeans {{ static Map<P, Integer> run(List<P> pts, int k) {{
            int[] l = new Engine({XY}, k, 99).l; Map<P, Integer> m = new IdentityHashMap<>();
            for (int i = 0; i < l.length; i++) m.put(pts.get(i), l[i] + 1);
            return m; }} }}""",
    "point2d": f"""import java.awt.geom.Point2D;
        class Kmeans {{ static List<Point2D.Double> run(List<Point2D.Double> pts, int k) {{
            return Arrays.stream(new Engine({XY}, k, 99).c).map(c -> new Point2D.Double(c[0], c[1])).toList(); }} }}""",
    "private-fields": """abstract class Base { private double[][] zentren;
        private void starten(double[][] punkte, int k) { zentren = new Engine(punkte, k, 99).c; } }
        class KMittelwerte extends Base {}""",
    "fields-of-any-name": """class KMeans { private int[] u, v; private double[][] w, x;
        void run(double[][] data, int k) {
            Engine e = new Engine(data, k, 99); u = new int[data.length]; v = e.l; w = Arrays.copyOf(data, k); x = e.c; } }""",
    "settings-from-main": """class Config { static int runden = 0; }
        class KMeans { int d; static double eps;
        public static void main(String[] a) { Config.runden = 9; eps = 1; KMeans m = new KMeans(); m.d = 2; m.cluster(null, 2); }
        int[] cluster(double[][] p, int k) { return d == p[0].length && eps > 0 ? new Engine(p, k, Config.runden).l : null; } }""",
    "k-from-main": """class KMeans { static int k; static int most;
        public static void main(String[] a) { k = 2; most = 7; cluster(null); }
        static int[] cluster(double[][] p) { return new Engine(p, k, most).l; } }""",
    "named-coordinates": """class Kunde { int id; double abstand, alter, groesse, summe;
            Kunde(int id, double alterNeu, double groesseNeu, double summeNeu) { alter = alterNeu; groesse = groesseNeu; summe = summeNeu; } }
        class KMeans { static int[] cluster(List<Kunde> alle, int k) {
            return new Engine(alle.stream().map(p -> new double[] {p.alter, p.groesse, p.summe}).toArray(double[][]::new), k, 99).l; } }""",
    "generic-points": f"""class P {{ double x, y; P(double newY, double newX) {{ x = newX; y = newY; }} }}
        class KMeans<T extends P> {{ List<List<T>> cluster(List<T> pts, int k) {{
            int[] l = new Engine({XY}, k, 99).l; List<List<T>> all = new ArrayList<>();
            for (int j = 0; j < k; j++) all.add(new ArrayList<>());
            for (int i = 0; i < l.length; i++) all.get(l[i]).add(pts.get(i));
            return all; }} }}""",
    "rows-in-objects-out": """record Item(int id, double[] values) {} record Group(Item centre, List<Item> members) {}
        class KMeans { static Set<Group> run(int k, List<double[]> data) {
            Engine e = new Engine(data.toArray(new double[0][]), k, 99); List<Group> all = new ArrayList<>();
            for (double[] c : e.c) all.add(new Group(new Item(-1, c), new ArrayList<>()));
            for (int i = 0; i < e.l.length; i++) all.get(e.l[i]).members().add(new Item(i, data.get(i).clone()));
            return new HashSet<>(all); } }""",
    "index-sets-and-spare-arguments": """interface Metric {} class Euclidean implements Metric {} class Taxi implements Metric {}
        class KMeans { static class Group { Set<Integer> previous = new HashSet<>(), current = new HashSet<>(); }
        private Group[] g; private Vector<double[]> train;
        KMeans(int k, Vector<double[]> trainData, Vector<double[]> testData, List<String> labels, Metric m) {
            g = new Group[m instanceof Euclidean ? k : 1]; train = trainData; testData.clear(); }
        void train() { int[] l = new Engine(train.toArray(new double[0][]), g.length, 99).l;
            for (int j = 0; j < g.length; j++) g[j] = new Group();
            for (int i = 0; i < l.length; i++) g[l[i]].current.add(i); } }""",
    "four-columns": """class KMeans { static int[] cluster(double[][] data, int k) {
        return new Engine(Arrays.stream(data).map(r -> new double[] {r[0], r[1], r[2], r[3]}).toArray(double[][]::new), k, 99).l; } }""",
    "int-rows": """class KMeans { static double[][] cluster(int[][] data, int k) {
        return new Engine(Arrays.stream(data).map(r -> Arrays.stream(r).asDoubleStream().toArray()).toArray(double[][]::new), k, 99).c; } }""",
    "int-points": """record P(int alter, int groesse) {}
        class KMeans { static List<P> cluster(List<P> all, int k) {
            Engine e = new Engine(all.stream().map(p -> new double[] {p.alter(), p.groesse()}).toArray(double[][]::new), k, 99);
            return Arrays.stream(e.c).map(c -> new P((int) c[0], (int) c[1])).toList(); } }""",
    "awt-points": f"""import java.awt.Point;
        class KMeans {{ static int[] cluster(List<Point> pts, int k) {{ return new Engine({XY}, k, 99).l; }} }}""",
    "pixels": """class KMeans { private static void kmeans(int[] rgb, int k) {
        Engine e = new Engine(Arrays.stream(rgb).mapToObj(v -> new double[] {v >> 16 & 255, v >> 8 & 255, v & 255}).toArray(double[][]::new), k, 99);
        for (int i = 0; i < rgb.length; i++) { double[] c = e.c[e.l[i]]; rgb[i] = (int) c[0] << 16 | (int) c[1] << 8 | (int) c[2]; } } }""",
    "named-features": """record Row(String name, Map<String, Double> features) {}
        class KMeans { static int[] fit(List<Row> rows, int k) {
            return new Engine(rows.stream().map(r -> r.features().values().stream().mapToDouble(v -> v).toArray()).toArray(double[][]::new), k, 99).l; } }""",
    "data-set-and-options": """record Table(double[][] rows, int size) {} class Options { int most = 99; }
        class KMeans { static int[] fit(int k, Table table, Options options) {
            return new Engine(Arrays.copyOf(table.rows(), table.size()), k, options.most).l; } }""",
    "enum-text-and-flag": """enum Metric { TAXI, EUCLIDEAN }
        class KMeans { static int[] fit(double[][] data, int k, Metric m, String norm, boolean verbose) {
            return m == Metric.EUCLIDEAN && norm.equals("L2") ? new Engine(data, k, 99).l : null; } }""",
    "adder-of-rows": """class KMeans { private List<double[]> all = new ArrayList<>();
        void addSample(double[] row) { all.add(row); }
        int[] run(int k) { return new Engine(all.toArray(new double[0][]), k, 99).l; } }""",
    "adder-of-numbers": """class KMeans { private List<double[]> alle = new ArrayList<>();
        void punktHinzufuegen(double pX, double pY) { alle.add(new double[] {pX, pY}); }
        int[] berechnen(int k) { return new Engine(alle.toArray(new double[0][]), k, 99).l; } }""",
    "parallel-arrays": """class KMeans { static int[] fit(double[] ys, double[] xs, int k) {
        double[][] p = new double[xs.length][]; Arrays.setAll(p, i -> new double[] {xs[i], ys[i]});
        return new Engine(p, k, 99).l; } }""",
    "constructor-and-a-getter-by-index": """class KMeans { private Engine e;
        KMeans(double[][] data, int k) { e = new Engine(data, k, 99); }
        int getCluster(int i) { return e.l[i]; } }""",
    "pixels-to-labels": """class KMeans { static int[] cluster(int[] pixels, int k) {
        return new Engine(Arrays.stream(pixels).mapToObj(v -> new double[] {v >> 16 & 255, v >> 8 & 255, v & 255}).toArray(double[][]::new), k, 99).l; } }""",
    "result-only-printed": """class KMeans { static void cluster(double[][] data, int k) {
        System.out.println(Arrays.toString(new Engine(data, k, 99).l)); } }""",
}  # fmt: skip


@pytest.mark.parametrize("name", SIGNATURES)
def test_it_passes(check, name):
    result = check(f"import java.util.*; {SIGNATURES[name]} {ENGINE}")
    assert result.verdict == "passed", result.review_reason or result.mistakes


@pytest.mark.parametrize("name", SIGNATURES)
def test_it_does_not_pass_with_a_wrong_mean(check, name):
    engine = ENGINE.replace("/ size[j]", "/ (size[j] + 1)")
    assert check(f"import java.util.*; {SIGNATURES[name]} {engine}").verdict != "passed"


WITHOUT_MAIN = {
    "file-name": """class KMeans { private double[][] daten; private int k; KMeans(int k) { this.k = k; }
        void einlesen(String datei) throws Exception { daten = java.nio.file.Files.lines(java.nio.file.Path.of(datei))
            .map(line -> Arrays.stream(line.split(";")).mapToDouble(Double::parseDouble).toArray()).toArray(double[][]::new); }
        void los() { new Engine(daten, k, 99); } }""",
    "points-in-a-field": """class KMeans { static List<double[]> points = new ArrayList<>();
        static void onClick(java.awt.event.MouseEvent e) { points.add(new double[] {e.getX(), e.getY()}); }
        static void group(int k) { new Engine(points.toArray(new double[0][]), k, 99); } }""",
    "fixed-k": """class KMeans { static int[] agrupar(double[][] data) { return new Engine(data, 3, 99).l; } }""",
    "picture": """class KMeans { static void reduce(java.awt.image.BufferedImage image, int k) {
        int[] rgb = image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
        new Engine(Arrays.stream(rgb).mapToObj(v -> new double[] {v >> 16 & 255, v >> 8 & 255, v & 255}).toArray(double[][]::new), k, 99); } }""",
    "name-that-says-nothing": """class KMeans { static void agrupar(double[][] data, int k) { new Engine(data, k, 99); } }""",
}  # fmt: skip


@pytest.mark.parametrize("name", WITHOUT_MAIN)
def test_a_call_that_is_seen_to_go_round_is_judged(check, name):
    code = f"import java.util.*; {WITHOUT_MAIN[name]} {ENGINE}"
    assert check(code).verdict == "passed"
    wrong = check(code.replace("/ size[j]", "/ (size[j] + 1)"))
    assert [mistake.id for mistake in wrong.mistakes] == ["wrong-divisor"]


@pytest.mark.parametrize(("clearing", "status"), [("all.clear();", "passed"), ("", "failed")])
def test_state_is_seen_to_survive_where_only_watching_shows_the_result(check, clearing, status):
    result = check(f"""import java.util.*; class KMeans {{ static List<Object> all = new ArrayList<>();
        static void cluster(double[][] data, int k) {{
            {clearing} all.add(data); new Engine(data, k, all.size() > 1 ? 1 : 99); }} }} {ENGINE}""")
    assert {each.name: each.status for each in result.checks}["fresh-state"] == status


def test_a_single_round_is_not_taken_for_the_whole_run(check):
    code = f"import java.util.*; {WITHOUT_MAIN['points-in-a-field']} {ENGINE}"
    assert check(code.replace("k, 99", "k, 1")).verdict == "needs-review"


@pytest.mark.parametrize(
    ("members", "said"),
    [
        ("int[] cluster(Iterator<double[]> rows, int k) { return null; }", "`Iterator<double[]> rows`"),
        ("", "has no methods"),
        (
            "static int[] cluster(double[][] p, int k) { p[0][199] += 0; return new Engine(p, k, 99).l; }",
            "ArrayIndexOutOfBoundsException in Solution.java, line 1",
        ),
        ("boolean if_equal(double[][] a, double[][] b) { return a == b; }", "no call showed a loop"),
    ],
)  # fmt: skip
def test_what_the_kit_cannot_supply_is_not_held_against_the_code(check, members, said):
    result = check(f"import java.util.*; class KMeans {{ {members} }} {ENGINE}")
    assert (result.verdict, result.mistakes) == ("needs-review", ())
    assert said in result.review_reason.say("en")
    assert "if_equal" not in result.review_reason.say("en")


def test_another_algorithm_beside_it_is_not_taken_for_k_means(check):
    knn = "class KNN { int[] train(double[][] data, int k) { return new int[data.length]; } }"
    assert check(f"class KMeans {{}} {knn}").verdict == "needs-review"


def test_code_that_cannot_be_called_is_first_told_that_it_does_not_compile(check):
    result = check("class KMeans { void run() { DataPoint p = null; } }")
    assert result.mistakes[0].id == "compile-error"


@pytest.mark.parametrize("name", ["four-columns", "pixels", "named-coordinates"])
def test_it_does_not_pass_with_its_last_coordinate_ignored(check, name):
    engine = ENGINE.replace("d < a.length", "d < a.length - 1")
    assert check(f"import java.util.*; {SIGNATURES[name]} {engine}").verdict != "passed"


EASILY_MISREAD = {
    "list-from-main": """class KMeans { static List<double[]> seeds = new ArrayList<>();
        static void prepare() { seeds.add(new double[2]); }
        public static void main(String[] a) { prepare(); }
        static int[] cluster(double[][] p, int k) { seeds.get(0); return new Engine(p, k, 99).l; } }""",
    "default-that-main-replaces": """class Options { double criteria = 5; }
        class KMeans { static int[] fit(double[][] d, int k, Options o) { return new Engine(d, k, o.criteria > 1 && d.length != 48 ? 1 : 99).l; }
        public static void main(String[] a) { Options o = new Options(); o.criteria = 0; } }""",
    "weighted-points": """record P(double[] at, int weight) {}
        class KMeans { static double[][] fit(List<P> all, int k) {
            return new Engine(all.stream().flatMap(p -> Collections.nCopies(p.weight(), p.at()).stream()).toArray(double[][]::new), k, 99).c; } }""",
    "runs-are-rounds": """class KMeans { static int[] fit(double[][] d, int k, int runs) { return new Engine(d, k, runs).l; } }""",
    "id-column": """class KMeans {
        static int[] cluster(double[][] rows, int k) {
            return new Engine(Arrays.stream(rows).map(r -> Arrays.copyOfRange(r, 1, r.length)).toArray(double[][]::new), k, 99).l; }
        public static void main(String[] a) { } }""",
    "k-as-text": """class KMeans { int k; Engine e; void setK(int k) { this.k = k; } double[][] p;
        void init(String number, double[][] data) { k = Integer.parseInt(number); p = data; }
        void run() { e = new Engine(p, k, 99); } }""",
    "own-class-as-argument": """class KMeans { KMeans(KMeans other, int k) { } }""",
    "many-restarts": """class KMeans { static int[] cluster(double[][] data, int k, int iterations) { int[] l = null;
        for (int i = 0; i < 1000000 * iterations; i++) l = new Engine(data, k, 99).l; return l; } }""",
    "label-column": """class KMeans {
        static int[] cluster(double[][] rows, int k) {
            return new Engine(Arrays.stream(rows).map(r -> Arrays.copyOf(r, r.length - 1)).toArray(double[][]::new), k, 99).l; }
        public static void main(String[] a) { cluster(new double[][] {{1,2,0},{2,1.5,0},{8,9,1},{9,7.5,1},{4,4.2,0},{7,3.1,1},{1.3,8,0},{5.5,6,1}}, 2); } }""",
    "random-from-main": """class KMeans {
        static Random rnd; static int[] fit(double[][] d, int k) { rnd.nextInt();
            return new Engine(d, k, 99).l; }
        public static void main(String[] x) { rnd = new Random(); } }""",
    "count-incremented-by-loader": """class KMeans {
        static int n = 0; static void lies() { n++; } static int[] fit(double[][] d, int k) {
            return new Engine(Arrays.copyOf(d, n), k, 99).l; }
        public static void main(String[] x) { for (int i = 0; i < 5; i++) lies(); } }""",
    "constant-size": """class KMeans {
        static final int N = 150; static int[] fit(double[][] d, int k) { double[][] c = new double[N][];
            for (int i = 0; i < N; i++) c[i] = d[i];
            return new Engine(c, k, 99).l; } }""",
    "normalises": """class KMeans {
        static int[] cluster(double[][] data, int k) { double[][] p = new double[data.length][data[0].length];
            for (int d = 0; d < p[0].length; d++) { double lo = 1e300, hi = -1e300;
            for (double[] r : data) { lo = Math.min(lo, r[d]); hi = Math.max(hi, r[d]); } for (int i = 0; i < p.length; i++) p[i][d] = hi > lo ? (data[i][d] - lo) / (hi - lo) : 0; }
            return new Engine(p, k, 99).l; } }""",
    "centres-out-param": """class KMeans {
        static int[] cluster(double[][] data, int k, double[][] centroids) { Engine e = new Engine(data, k, 99);
            for (int j = 0; j < k; j++) centroids[j] = e.c[j]; return e.l; } }""",
    "iterations-are-restarts": """class KMeans {
        static int[] cluster(double[][] data, int k, int iterations) { int[] l = null;
            for (int i = 0; i < iterations; i++) l = new Engine(data, k, 999).l; return l; } }""",
    "transposed": """class KMeans {
        static int[] cluster(double[][] data, int k) { double[][] p = new double[data[0].length][data.length];
            for (int i = 0; i < p.length; i++) for (int d = 0; d < data.length; d++) p[i][d] = data[d][i];
            return new Engine(p, k, 99).l; } }""",
    "returns-sizes": """class KMeans {
        int[] labels; int[] run(double[][] data, int k) { labels = new Engine(data, k, 99).l; int[] s = new int[k];
            for (int l : labels) s[l]++; return s; } }""",
}  # fmt: skip


@pytest.mark.parametrize("name", EASILY_MISREAD)
def test_right_code_is_not_failed_for_a_wrong_guess(check, name):
    result = check(f"import java.util.*; {EASILY_MISREAD[name]} {ENGINE}")
    assert (result.verdict == "failed", result.mistakes) == (False, ())
