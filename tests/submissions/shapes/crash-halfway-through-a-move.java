// expect: failed exception
import java.util.*;

public class KMeans {
    List<double[]> data;
    List<double[]> centroids = new ArrayList<>();
    Map<double[], List<double[]>> members = new HashMap<>();

    public KMeans(List<double[]> data, int k) {
        this.data = data;
        for (int i = 0; i < k; i++) centroids.add(data.get(i).clone());
    }

    public void run(int maxLoops) {
        List<Integer> before = null;
        for (int loop = 0; loop < maxLoops; loop++) {
            List<Integer> now = distribute();
            if (now.equals(before)) return;
            before = now;
            replaceCentroids();
        }
    }

    List<Integer> distribute() {
        List<Integer> ids = new ArrayList<>();
        members.clear();
        for (double[] p : data) {
            double[] c = Collections.min(centroids, Comparator.comparingDouble(x -> {
                double s = 0;
                for (int i = 0; i < p.length; i++) s += Math.pow(p[i] - x[i], 2);
                return s;
            }));
            members.computeIfAbsent(c, x -> new ArrayList<>()).add(p);
            ids.add(centroids.indexOf(c));
        }
        return ids;
    }

    void replaceCentroids() {
        for (double[] c : centroids) {
            List<double[]> ps = members.getOrDefault(c, List.<double[]>of(c));
            double[] mean = new double[c.length];
            for (double[] p : ps) for (int i = 0; i < mean.length; i++) mean[i] += p[i] / ps.size();
            centroids.remove(c);
            centroids.add(mean);
        }
    }
}
