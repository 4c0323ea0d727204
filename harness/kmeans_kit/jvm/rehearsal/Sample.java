import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;

/** Uses what students commonly use, and fails as they do. The classes this loads are archived. */
public class Sample {
    private static final Random RANDOM = new Random();
    private final double[][] points;

    enum Colour { RED, BLUE }

    record Point(double x, double y) {}

    class Cluster implements Comparable<Cluster> {
        final List<double[]> members = new ArrayList<>();

        @Override
        public int compareTo(Cluster other) {
            return Integer.compare(members.size(), other.members.size());
        }
    }

    public Sample(double[][] points) {
        this.points = points.clone();
    }

    public static void main(String[] arguments) throws IOException {
        long start = System.currentTimeMillis();
        double sum = new Scanner(new File("points.txt")).nextDouble() + Files.readAllLines(Path.of("points.txt")).size();
        sum += Double.parseDouble(new BufferedReader(new FileReader("points.txt")).readLine().split("\\s+")[0]);
        try (PrintWriter out = new PrintWriter(new FileWriter("result.txt"))) {
            out.println(new java.text.DecimalFormat("0.0").format(sum) + new HashSet<>(List.of(start)));
        }
    }

    Object run(int way) throws Exception {
        switch (way) {
            case 0: return loops();
            case 1: return streams();
            case 2: return points[way][0];
            case 3: System.exit(0); break;
            case 4: return run(way);
            default: while (way > 0) way |= 1;
        }
        throw new UnsupportedOperationException("TODO");
    }

    private Object loops() {
        Map<Integer, Cluster> clusters = new HashMap<>();
        double sum = Double.POSITIVE_INFINITY;
        for (int i = 0; i < points.length; i++) {
            clusters.computeIfAbsent(i, key -> new Cluster()).members.add(points[i]);
            for (double x : points[i]) sum += x > 0 ? Math.sqrt(Math.pow(x, 2)) : RANDOM.nextInt(2);
        }
        try {
            var point = new Point(Math.random(), (float) sum);
            System.out.println("at " + point + Arrays.toString(points[0]) + Set.of(point).size());
            System.out.printf("%d %.2f%n", clusters.size(), sum);
        } finally {
            do sum /= 2; while (sum < 0);
        }
        return switch (Colour.RED) {
            case RED -> new int[] {1, 2};
            default -> new double[2][2];
        };
    }

    private Object streams() {
        double mean = Arrays.stream(points).mapToDouble(point -> point[0]).average().orElse(0);
        int[] nearest = IntStream.range(0, points.length).parallel().map(i -> i).toArray();
        Map<Boolean, List<Integer>> groups = IntStream.of(nearest).boxed()
            .sorted(Comparator.comparingDouble(i -> points[i][0]))
            .filter(Objects::nonNull)
            .collect(Collectors.groupingBy(i -> i > mean));
        return Arrays.stream(points).map(double[]::clone).limit(groups.size()).toArray(double[][]::new);
    }
}
