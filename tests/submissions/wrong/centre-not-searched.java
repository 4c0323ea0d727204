// expect: failed centre-not-searched
// The search leaves out the last centre.
import java.util.*;

public class KMeans {
    private double[][] centres;
    private int[] labels;
    private int iterations;
    private boolean converged;

    public KMeans(double[][] start) {
        centres = new double[start.length][];
        for (int c = 0; c < start.length; c++) centres[c] = start[c].clone();
    }

    public static double distance(double[] a, double[] b) {
        double sum = 0;
        for (int d = 0; d < a.length; d++) sum += (a[d] - b[d]) * (a[d] - b[d]);
        return Math.sqrt(sum);
    }

    public static int[] assign(double[][] points, double[][] centres) {
        int[] labels = new int[points.length];
        for (int p = 0; p < points.length; p++) {
            double best = Double.MAX_VALUE;
            for (int c = 0; c < centres.length - 1; c++) {
                double dist = distance(points[p], centres[c]);
                if (dist < best) { best = dist; labels[p] = c; }
            }
        }
        return labels;
    }

    public static double[][] update(double[][] points, int[] labels, double[][] centres) {
        double[][] next = new double[centres.length][centres[0].length];
        int[] counts = new int[centres.length];
        for (int p = 0; p < points.length; p++) {
            counts[labels[p]]++;
            for (int d = 0; d < points[p].length; d++) next[labels[p]][d] += points[p][d];
        }
        for (int c = 0; c < next.length; c++) {
            if (counts[c] == 0) { next[c] = centres[c].clone(); continue; }
            for (int d = 0; d < next[c].length; d++) next[c][d] /= counts[c];
        }
        return next;
    }

    public void fit(double[][] points, int maxIterations) {
        while (!converged && iterations < maxIterations) {
            int[] fresh = assign(points, centres);
            double[][] next = update(points, fresh, centres);
            converged = Arrays.equals(fresh, labels);
            labels = fresh;
            centres = next;
            iterations++;
        }
    }

    public int[] getAssignments() { return labels; }
    public double[][] getCentres() { return centres; }
    public int getIterations() { return iterations; }
    public boolean hasConverged() { return converged; }
}
