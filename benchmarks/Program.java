import java.util.*;

/** k-Means wholly in main, on invented data, so that the kit can only watch it. */
public class Program {
    public static void main(String[] arguments) {
        int n = 150, k = 3;
        Random random = new Random();
        double[][] points = new double[n][];
        for (int i = 0; i < n; i++) {
            points[i] = new double[] {i % k * 4 + random.nextGaussian(), 2 * random.nextGaussian()};
        }
        double[][] centres = new double[k][];
        for (int c = 0; c < k; c++) centres[c] = points[c * k].clone();
        int[] labels = new int[n];
        Arrays.fill(labels, -1);
        boolean changed = true;
        while (changed) {
            changed = false;
            for (int i = 0; i < n; i++) {
                int best = 0;
                double least = Double.MAX_VALUE;
                for (int c = 0; c < k; c++) {
                    double dx = points[i][0] - centres[c][0], dy = points[i][1] - centres[c][1];
                    double distance = dx * dx + dy * dy;
                    if (distance < least) {
                        least = distance;
                        best = c;
                    }
                }
                changed |= labels[i] != best;
                labels[i] = best;
            }
            for (int c = 0; c < k; c++) {
                double x = 0, y = 0;
                int size = 0;
                for (int i = 0; i < n; i++) {
                    if (labels[i] != c) continue;
                    x += points[i][0];
                    y += points[i][1];
                    size++;
                }
                if (size > 0) centres[c] = new double[] {x / size, y / size};
            }
        }
        System.out.println(Arrays.deepToString(centres));
    }
}
