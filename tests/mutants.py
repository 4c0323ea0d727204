"""One right solution, in two designs, and slips that can be put into it in any mixture."""

from typing import NamedTuple

GIVEN_START = """\
    public KMeans(double[][] start) {
        k = start.length;
        centres = new double[k][];
        for (int c = 0; c < k; c++) centres[c] = start[c].clone();
    }
    public void fit(double[][] points, int maxIterations) {
"""
OWN_START = """\
    public KMeans(int k) { this.k = k; }
    public void fit(double[][] points, int maxIterations) {
        List<double[]> shuffled = new ArrayList<>(Arrays.asList(points));
        Collections.shuffle(shuffled);
        centres = new double[k][];
        for (int c = 0; c < k; c++) centres[c] = shuffled.get(c).clone();
"""
SOLUTION = """\
import java.util.*;
public class KMeans {
    private int k;
    private double[][] centres;
    private int[] assignments;
    private int iterations;
    private boolean converged;
START
        /* enter */
        while (!converged && iterations < maxIterations) {
            int[] previous = assignments;
            double[][] old = centres;
            assignments = nearest(points);
            centres = means(points);
            iterations++;
            converged = Arrays.equals(previous, assignments);
        }
        /* leave */
    }
    private double length(double[] a, double[] b) {
        double sum = 0;
        for (int d = 0; d < a.length; d++) sum += (a[d] - b[d]) * (a[d] - b[d]);
        return Math.sqrt(sum);
    }
    private int[] nearest(double[][] points) {
        int[] labels = new int[points.length];
        for (int p = 0; p < points.length; p++) {
            double least = Double.MAX_VALUE;
            for (int j = 0; j < k; j++) {
                double length = length(points[p], centres[j]);
                if (length < least) { least = length; labels[p] = j; }
            }
        }
        return labels;
    }
    private double[][] means(double[][] points) {
        double[][] sums = new double[k][points[0].length];
        int[] sizes = new int[k];
        for (int i = 0; i < points.length; i++) {
            sizes[assignments[i]]++;
            for (int e = 0; e < points[i].length; e++) sums[assignments[i]][e] += points[i][e];
        }
        for (int m = 0; m < k; m++) {
            if (sizes[m] == 0) { sums[m] = centres[m]; continue; }
            for (int e = 0; e < sums[m].length; e++) sums[m][e] = sums[m][e] / sizes[m];
        }
        return sums;
    }
    public int[] getAssignments() { return assignments; }
    public double[][] getCentres() { return centres; }
    public int getIterations() { return iterations; }
    public boolean hasConverged() { return converged; }
}
"""
METHODS = {"assignment": ("length", "nearest"), "update": ("means",), "stopping": ("fit",)}


class Slip(NamedTuple):
    check: str  # whose sentence it makes false
    old: str
    new: str


TERM = "sum += (a[d] - b[d]) * (a[d] - b[d])"
MEAN = "sums[m][e] / sizes[m]"
TEST = "Arrays.equals(previous, assignments)"
GUARD = "{ sums[m] = centres[m]; continue; }"
SLIPS = {
    "manhattan": Slip("assignment", TERM, "sum += Math.abs(a[d] - b[d])"),
    "last-coordinate": Slip("assignment", TERM, TERM.replace("+=", "=")),
    "cubes": Slip("assignment", TERM, "sum += Math.pow(Math.abs(a[d] - b[d]), 0.5)"),
    "whole-distance": Slip("assignment", "return Math.sqrt(sum)", "return (int) Math.sqrt(sum)"),
    "farthest": Slip("assignment", "length = length(", "length = -length("),
    "minimum-forgotten": Slip("assignment", "least = length; ", ""),
    "first-centre-skipped": Slip("assignment", "int j = 0", "int j = 1"),
    "first-point-skipped": Slip("assignment", "int p = 0", "int p = 1"),
    "sum-overwritten": Slip("update", "+= points[i][e]", "= points[i][e]"),
    "last-point-not-summed": Slip("update", "i < points.length", "i < points.length - 1"),
    "divided-by-n": Slip("update", MEAN, "sums[m][e] / points.length"),
    "not-divided": Slip("update", MEAN, "sums[m][e]"),
    "whole-mean": Slip("update", MEAN, f"(long) ({MEAN})"),
    "half-way": Slip("update", MEAN, f"({MEAN} + centres[m][e]) / 2"),
    "absolute-mean": Slip("update", MEAN, f"Math.abs({MEAN})"),
    "one-round": Slip("stopping", TEST, "true"),
    "two-rounds": Slip("stopping", TEST, "previous != null"),
    "first-centre-rests": Slip("stopping", TEST, "Arrays.equals(old[0], centres[0])"),
    "last-point-rests": Slip(
        "stopping",
        TEST,
        "previous != null && previous[points.length - 1] == assignments[points.length - 1]",
    ),
    "never-stops": Slip("stopping", TEST, "previous == assignments"),
    "no-limit": Slip("limit", " && iterations < maxIterations", ""),
    "count-is-zero": Slip("reporting", "return iterations", "return 0"),
    "always-converged": Slip("reporting", "return converged", "return true"),
    "empty-nan": Slip("empty-cluster", GUARD, "{ Arrays.fill(sums[m], 0.0 / 0); continue; }"),
    "empty-throws": Slip("empty-cluster", GUARD, "throw new ArithmeticException();"),
    "small-sentinel": Slip("large-values", "Double.MAX_VALUE", "99999"),
    "four-sizes": Slip("dimensions", "new int[k]", "new int[4]"),
    "refuses-k-1": Slip("dimensions", "/* enter */", "if (k < 2) throw new Error();"),
    "points-changed": Slip("points-intact", "/* leave */", "points[0][0] += 1;"),
    "static-count": Slip("fresh-state", "private int iterations", "static int iterations"),
}


def mutant(*names, own_start=False):
    source = SOLUTION.replace("START\n", OWN_START if own_start else GIVEN_START)
    for slip in map(SLIPS.get, names):
        assert source.count(slip.old) == 1, slip
        source = source.replace(slip.old, slip.new)
    return source


def go_together(first, second):
    return SLIPS[first].old != SLIPS[second].old
