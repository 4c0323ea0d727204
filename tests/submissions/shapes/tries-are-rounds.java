// expect: passed
import java.util.Random;

public class KMeans {
  public double[][] centers;
  public int[] groups;

  public KMeans(double[][] input, int k, int tries) {
    centers = new Random(7).ints(0, input.length).distinct().limit(k)
        .mapToObj(i -> input[i].clone()).toArray(double[][]::new);
    groups = new int[input.length];
    while (tries > 0) {
      tries--;
      sortIn(input);
      if (!moveAll(input)) break;
    }
  }

  void sortIn(double[][] input) {
    for (int i = 0; i < input.length; i++) {
      Double shortest = null;
      for (int g = 0; g < centers.length; g++) {
        double len = 0;
        for (int a = 0; a < input[i].length; a++) len = Math.hypot(len, input[i][a] - centers[g][a]);
        if (shortest == null || len < shortest) {
          shortest = len;
          groups[i] = g;
        }
      }
    }
  }

  boolean moveAll(double[][] input) {
    boolean moved = false;
    for (int g = 0; g < centers.length; g++) {
      for (int a = 0; a < centers[g].length; a++) {
        double total = 0;
        int howMany = 0;
        for (int i = 0; i < input.length; i++) {
          if (groups[i] == g) { total += input[i][a]; howMany++; }
        }
        if (howMany > 0 && total / howMany != centers[g][a]) {
          centers[g][a] = total / howMany;
          moved = true;
        }
      }
    }
    return moved;
  }
}
