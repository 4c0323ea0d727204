import java.awt.Color;
import java.awt.Graphics;
import java.util.List;
import javax.swing.JFrame;

public class FENSTER extends JFrame {
    private List<PUNKT> punkte = List.of();
    private List<PUNKT> zentren = List.of();

    public FENSTER() {
        setSize(550, 550);
        setVisible(true);
    }

    public void Zeichnen(List<PUNKT> punkte, List<PUNKT> zentren) {
        this.punkte = punkte;
        this.zentren = zentren;
        repaint();
    }

    @Override
    public void paint(Graphics g) {
        super.paint(g);
        for (PUNKT p : punkte) {
            g.setColor(Color.getHSBColor(p.ClusterGeben() / 7f, 1, 0.8f));
            g.fillOval((int) (5 * p.XGeben()), (int) (5 * p.YGeben()), 6, 6);
        }
        g.setColor(Color.BLACK);
        for (PUNKT z : zentren) {
            g.drawString(z.NameGeben(), (int) (5 * z.XGeben()), (int) (5 * z.YGeben()));
        }
    }
}
