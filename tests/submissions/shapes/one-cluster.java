// expect: failed too-few-clusters
// Every point in one cluster around the mean is at rest, and still no clustering.
public class Kmeans {
    public int[] cluster(double[][] points, int k) {
        return new int[points.length];
    }
}
