// expect: passed
// Assigns once more after its loop.
import java.util.Arrays;

public class KMeans {
    private double[][] centres;
    private int[] assignments;
    private int iterations;
    private boolean converged;

    public KMeans(double[][] startCentres) {
        centres = new double[startCentres.length][];
        for (int c = 0; c < startCentres.length; c++) {
            centres[c] = startCentres[c].clone();
        }
    }

    // The Euclidean distance between two points, in any number of dimensions.
    public static double distance(double[] a, double[] b) {
        double sum = 0;
        for (int d = 0; d < a.length; d++) {
            double difference = a[d] - b[d];
            sum += difference * difference;
        }
        return Math.sqrt(sum);
    }

    // For each point, the index of its nearest centre.
    public static int[] assign(double[][] points, double[][] centres) {
        int[] nearest = new int[points.length];
        for (int p = 0; p < points.length; p++) {
            double smallest = Double.POSITIVE_INFINITY;
            for (int c = 0; c < centres.length; c++) {
                double candidate = distance(points[p], centres[c]);
                if (candidate < smallest) {
                    smallest = candidate;
                    nearest[p] = c;
                }
            }
        }
        return nearest;
    }

    // The new centres: each is the mean of the points assigned to it.
    public static double[][] update(double[][] points, int[] assignments, double[][] centres) {
        int dimensions = centres[0].length;
        double[][] sums = new double[centres.length][dimensions];
        int[] counts = new int[centres.length];
        for (int p = 0; p < points.length; p++) {
            counts[assignments[p]]++;
            for (int d = 0; d < dimensions; d++) {
                sums[assignments[p]][d] += points[p][d];
            }
        }
        double[][] moved = new double[centres.length][dimensions];
        for (int c = 0; c < centres.length; c++) {
            for (int d = 0; d < dimensions; d++) {
                // A cluster without points has no mean, so its centre stays.
                moved[c][d] = counts[c] == 0 ? centres[c][d] : sums[c][d] / counts[c];
            }
        }
        return moved;
    }

    // Assigns and moves until no assignment changes, at most maxIterations times.
    // Sets all four fields.
    public void fit(double[][] points, int maxIterations) {
        while (!converged && iterations < maxIterations) {
            int[] previous = assignments;
            assignments = assign(points, centres);
            centres = update(points, assignments, centres);
            converged = Arrays.equals(previous, assignments);
            iterations++;
        }
        assignments = assign(points, centres);
    }

    public int[] getAssignments() { return assignments; }

    public double[][] getCentres() { return centres; }

    public int getIterations() { return iterations; }

    // False if maxIterations ended the run.
    public boolean hasConverged() { return converged; }
}
