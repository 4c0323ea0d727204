import java.util.List;
import kmeanskit.Glue;

/** Does what the window's buttons do: fills the lists, then steps until nothing changes. */
public class Adapter extends Glue {
    public int dimensions() {
        return 2;
    }

    public Object fit(double[][] points, double[][] start) {
        Object model = make("KMEANS", start.length);
        List<Object> punkte = punkte(points);
        set(model, "punkte", punkte);
        set(model, "zentren", punkte(start));
        while (!(boolean) call(model, "Zuordnen")) {
            call(model, "Verschieben");
        }
        return result(
            "assignments", each(punkte, "cluster"),
            "centres", rows(get(model, "zentren"), "x", "y"));
    }

    private List<Object> punkte(double[][] rows) {
        return objects(rows, (p, i) -> make("PUNKT", "P" + i, p[0], p[1]), "x", "y");
    }
}
