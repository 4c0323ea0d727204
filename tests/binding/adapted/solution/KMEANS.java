import java.util.ArrayList;

/** Students write Zuordnen and Verschieben. The rest is the skeleton's. */
public class KMEANS {
    private ArrayList<PUNKT> punkte = new ArrayList<>();
    private ArrayList<PUNKT> zentren = new ArrayList<>();
    private FENSTER fenster = new FENSTER();

    public KMEANS(int k) {
        for (int i = 1; i <= k; i++) {
            zentren.add(new PUNKT("Z" + i, 100 * Math.random(), 100 * Math.random()));
        }
    }

    public void Hinzufuegen(PUNKT punkt) {
        punkte.add(punkt);
    }

    /** Gives each point the number of its nearest centre. True if nothing changed. */
    public boolean Zuordnen() {
        boolean gleich = true;
        for (PUNKT p : punkte) {
            int bestes = 0;
            for (int i = 1; i < zentren.size(); i++) {
                if (Abstand(p, zentren.get(i)) < Abstand(p, zentren.get(bestes))) bestes = i;
            }
            if (p.ClusterGeben() != bestes + 1) gleich = false;
            p.ClusterSetzen(bestes + 1);
        }
        fenster.Zeichnen(punkte, zentren);
        return gleich;
    }

    /** Moves each centre to the mean of its points. */
    public void Verschieben() {
        for (int i = 0; i < zentren.size(); i++) {
            double x = 0, y = 0;
            int anzahl = 0;
            for (PUNKT p : punkte) {
                if (p.ClusterGeben() != i + 1) continue;
                x += p.XGeben();
                y += p.YGeben();
                anzahl++;
            }
            if (anzahl > 0) zentren.set(i, new PUNKT("Z" + (i + 1), x / anzahl, y / anzahl));
        }
        fenster.Zeichnen(punkte, zentren);
    }

    private double Abstand(PUNKT a, PUNKT b) {
        return Math.hypot(a.XGeben() - b.XGeben(), a.YGeben() - b.YGeben());
    }
}
