// expect: failed zero-start-labels, small-sentinel, empty-cluster-nan
// Several mistakes, each to be named.
public class KMeans {
    double[][] zentren;
    int[] gruppe;
    int runden = 0;
    boolean fertig = false;

    public KMeans(double[][] start) { zentren = start; }

    public void fit(double[][] punkte, int max) {
        int n = punkte.length, k = zentren.length, dim = punkte[0].length;
        gruppe = new int[n];
        for (int runde = 1; runde <= max; runde++) {
            runden++;
            boolean anders = false;
            for (int i = 0; i < n; i++) {
                double min = Integer.MAX_VALUE;
                int bester = 0;
                for (int j = 0; j < k; j++) {
                    double abstand = 0;
                    for (int d = 0; d < dim; d++) abstand += Math.pow(punkte[i][d] - zentren[j][d], 2);
                    if (abstand < min) { min = abstand; bester = j; }
                }
                if (gruppe[i] != bester) anders = true;
                gruppe[i] = bester;
            }
            if (!anders) { fertig = true; break; }
            for (int j = 0; j < k; j++) {
                double[] summe = new double[dim];
                int anzahl = 0;
                for (int i = 0; i < n; i++) {
                    if (gruppe[i] != j) continue;
                    anzahl++;
                    for (int d = 0; d < dim; d++) summe[d] += punkte[i][d];
                }
                for (int d = 0; d < dim; d++) zentren[j][d] = summe[d] / anzahl;
            }
        }
    }

    public int[] getAssignments() { return gruppe; }
    public double[][] getCentres() { return zentren; }
    public int getIterations() { return runden; }
    public boolean hasConverged() { return fertig; }
}
