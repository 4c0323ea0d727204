// expect: passed
// Its only method with points and centres is one step of the loop in main, so main is started.
import java.util.*;

public class Kmeans {
    static int[] computeClusters(double[][] points, double[][] centres) {
        int[] labels = new int[points.length];
        for (int i = 0; i < points.length; i++)
            for (int c = 0; c < centres.length; c++)
                if (Math.abs(points[i][0] - centres[c][0]) < Math.abs(points[i][0] - centres[labels[i]][0])) labels[i] = c;
        return labels;
    }

    public static void main(String[] args) {
        double[][] points = {{1}, {2}, {3}, {8}, {9}, {10}}, centres = {{1}, {2}};
        int[] labels = null, before;
        do {
            before = labels;
            labels = computeClusters(points, centres);
            for (int c = 0; c < centres.length; c++) {
                double sum = 0, count = 0;
                for (int i = 0; i < points.length; i++) if (labels[i] == c) { sum += points[i][0]; count++; }
                if (count > 0) centres[c][0] = sum / count;
            }
        } while (!Arrays.equals(labels, before));
        System.out.println(Arrays.toString(labels));
    }
}
