import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import kmeanskit.Glue;

/** The way into code that follows the task sheet. */
public class Adapter extends Glue {
    public Map<String, Object> fit(double[][] points, double[][] start, int limit) {
        Object model = make("KMeans", (Object) start);
        call(model, "fit", points, limit);
        return result(
            "assignments", call(model, "getAssignments"),
            "centres", call(model, has(model, "getCentres") ? "getCentres" : "getCenters"),
            "iterations", call(model, "getIterations"),
            "converged", call(model, "hasConverged"));
    }

    public Object distance(double[] a, double[] b) {
        return call(owner("distance", new double[][] {b}), "distance", a, b);
    }

    public Object assign(double[][] points, double[][] centres) {
        return call(owner("assign", centres), "assign", points, centres);
    }

    public Object update(double[][] points, int[] assignments, double[][] centres) {
        return call(owner("update", centres), "update", points, assignments, centres);
    }

    /** Some students take a helper's `static` away. */
    private static Object owner(String helper, double[][] centres) {
        for (Method method : type("KMeans").getDeclaredMethods()) {
            if (method.getName().equals(helper) && Modifier.isStatic(method.getModifiers())) return type("KMeans");
        }
        return make("KMeans", (Object) centres);
    }
}
