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
            // TODO
        }
        return gleich;
    }

    /** Moves each centre to the mean of its points. */
    public void Verschieben() {
        for (int i = 0; i < k; i++) {
            // TODO
        }
    }

    /** Assigns and moves until nothing changes. */
    public void Ausfuehren() {
        ZentrenWaehlen();
        while ( /* TODO */ ) {
            // TODO
            fenster.Zeichnen(punkte, zentren);
        }
    }

    private double Abstand(PUNKT a, PUNKT b) {
        return Math.hypot(a.XGeben() - b.XGeben(), a.YGeben() - b.YGeben());
    }
}
