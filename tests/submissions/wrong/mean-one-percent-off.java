// expect: failed unexplained
// Picks its own start, and moves each centre a little too far.
import java.util.*;

public class KMeans {
    double[][] cen;
    int[] lab;
    int it;
    boolean conv;
    int k, max;
    public KMeans(int k, int maxIterations) {
        this.k = k;
        this.max = maxIterations;
    }
    public void fit(double[][] pts) {
        List<double[]> sh = new ArrayList<>(Arrays.asList(pts));
        Collections.shuffle(sh);
        cen = new double[k][];
        for (int c = 0; c < k; c++) cen[c] = sh.get(c).clone();
        while (!conv && it < max) {
            int[] old = lab;
            lab = assign(pts, cen);
            cen = move(pts, lab, cen);
            it++;
            conv = Arrays.equals(old, lab);
        }
    }
    double dist(double[] a, double[] b) {
        double s = 0;
        for (int i = 0; i < a.length; i++) s += (a[i] - b[i]) * (a[i] - b[i]);
        return Math.sqrt(s);
    }
    int near(double[] p, double[][] cs) {
        int best = 0;
        double m = Double.MAX_VALUE;
        for (int c = 0; c < cs.length; c++) {
            double x = dist(p, cs[c]);
            if (x < m) {
                m = x;
                best = c;
            }
        }
        return best;
    }
    int[] assign(double[][] pts, double[][] cs) {
        int[] l = new int[pts.length];
        for (int i = 0; i < pts.length; i++) l[i] = near(pts[i], cs);
        return l;
    }
    double[][] move(double[][] pts, int[] l, double[][] cs) {
        int k = cs.length, d = cs[0].length;
        double[][] r = new double[k][d];
        int[] n = new int[k];
        for (int i = 0; i < pts.length; i++) {
            n[l[i]]++;
            for (int j = 0; j < d; j++) r[l[i]][j] += pts[i][j];
        }
        for (int c = 0; c < k; c++) {
            if (n[c] == 0) {
                r[c] = cs[c].clone();
                continue;
            }
            for (int j = 0; j < d; j++) r[c][j] = 1.01 * r[c][j] / n[c];
        }
        return r;
    }
    public int[] getLabels() { return lab; }
    public double[][] getCentroids() { return cen; }
}
