import java.util.List;

/** Has the window's methods, and opens nothing. */
public class FENSTER {
    public void Zeichnen(List<PUNKT> punkte, List<PUNKT> zentren) {}
}
