import kmeanskit.Glue;

/** Calls Sample. */
public class Adapter extends Glue {
    public Object run(double[][] points, int way) {
        Object sample = make("Sample", points);
        return result("value", call(sample, "run", way), "points", list(get(sample, "points")));
    }
}
