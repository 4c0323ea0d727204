// en: Tries KMeans on invented points. Change what you like: the check never runs this class.
// de: Probiert KMeans an erfundenen Punkten aus. Hier darfst du frei experimentieren.
public class Main {
    public static void main(String[] args) {
        double[][] points = {
            {1, 1}, {2, 1}, {1, 2}, {2, 3},
            {8, 1}, {9, 2}, {9, 1}, {10, 3},
            {5, 8}, {6, 9}, {4, 9}, {5, 10}
        };
        double[][] start = {{1, 1}, {2, 3}, {9, 1}};

        KMeans model = new KMeans(start);
        model.fit(points, 100);
        for (double[] centre : model.getCentres()) {
            System.out.println("centre:      " + centre[0] + ", " + centre[1]);
        }
        System.out.print("assignments:");
        for (int cluster : model.getAssignments()) {
            System.out.print(" " + cluster);
        }
        System.out.println();
        System.out.println("iterations:  " + model.getIterations());
        System.out.println("converged:   " + model.hasConverged());
    }
}
