import java.util.ArrayList;
import java.util.Collections;

/** An invented school skeleton. Pupils complete Zuordnen, Verschieben and Ausfuehren. */
public class KMEANS {
    private int k;
    private ArrayList<PUNKT> punkte = new ArrayList<>();
    private ArrayList<PUNKT> zentren = new ArrayList<>();
    private FENSTER fenster = new FENSTER();

    public KMEANS(int k) {
        this.k = k;
    }

    public void Hinzufuegen(PUNKT punkt) {
        punkte.add(punkt);
    }

    /** Puts the centres on k points, drawn at random. */
    public void ZentrenWaehlen() {
        ArrayList<PUNKT> gemischt = new ArrayList<>(punkte);
        Collections.shuffle(gemischt);
        zentren.clear();
        for (int i = 0; i < k; i++) {
            zentren.add(new PUNKT("Z" + (i + 1), gemischt.get(i).XGeben(), gemischt.get(i).YGeben()));
        }
    }

    /** Gives each point the number of its nearest centre, from 1. True if nothing changed. */
    public boolean Zuordnen() {
        boolean gleich = true;
        for (PUNKT p : punkte) {
            int bestes = 0;
            for (int i = 1; i < k; i++) {
                if (Abstand(p, zentren.get(i)) < Abstand(p, zentren.get(bestes))) bestes = i;
            }
            if (p.ClusterGeben() != bestes + 1) gleich = false;
            p.ClusterSetzen(bestes + 1);
        }
        return gleich;
    }

    /** Moves each centre to the mean of its points. */
    public void Verschieben() {
        for (int i = 0; i < k; i++) {
            double x = 0, y = 0;
            int anzahl = 0;
            for (PUNKT p : punkte) {
                if (p.ClusterGeben() != i + 1) continue;
                x += p.XGeben();
                y += p.YGeben();
                anzahl++;
            }
            if (anzahl > 0) zentren.get(i).OrtSetzen(x / anzahl, y / anzahl);
        }
    }

    /** Assigns and moves until nothing changes. */
    public void Ausfuehren() {
        ZentrenWaehlen();
        while (!Zuordnen()) {
            Verschieben();
            fenster.Zeichnen(punkte, zentren);
        }
    }

    private double Abstand(PUNKT a, PUNKT b) {
        return Math.hypot(a.XGeben() - b.XGeben(), a.YGeben() - b.YGeben());
    }
}
