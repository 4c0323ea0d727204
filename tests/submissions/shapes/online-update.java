// expect: failed online-update
// Picks its own start, and lets each point pull its centre at once.
import java.util.*;
public class KMeans {
    private int k;
    private double[][] centres;
    private int[] assignments;
    private int iterations;
    private boolean converged;
    public KMeans(int k) { this.k = k; }
    public void fit(double[][] points, int maxIterations) {
        List<double[]> shuffled = new ArrayList<>(Arrays.asList(points));
        Collections.shuffle(shuffled);
        centres = new double[k][];
        for (int c = 0; c < k; c++) centres[c] = shuffled.get(c).clone();
        while (!converged && iterations < maxIterations) {
            int[] previous = assignments;
            double[][] old = centres;
            assignments = nearest(points);
            centres = means(points);
            iterations++;
            converged = Arrays.equals(previous, assignments);
        }
    }
    private double length(double[] a, double[] b) {
        double sum = 0;
        for (int d = 0; d < a.length; d++) sum += (a[d] - b[d]) * (a[d] - b[d]);
        return Math.sqrt(sum);
    }
    private int[] nearest(double[][] points) {
        int[] labels = new int[points.length];
        int[] counts = new int[k];
        for (int p = 0; p < points.length; p++) {
            double least = Double.MAX_VALUE;
            for (int j = 0; j < k; j++) {
                double length = length(points[p], centres[j]);
                if (length < least) { least = length; labels[p] = j; }
            }
            counts[labels[p]]++;
            double[] centre = centres[labels[p]];
            for (int d = 0; d < centre.length; d++) centre[d] += (points[p][d] - centre[d]) / counts[labels[p]];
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
