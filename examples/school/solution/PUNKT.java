/** A point, or a centre. */
public class PUNKT {
    private String name;
    private double x;
    private double y;
    private int cluster; // from 1; 0 stands for none yet

    public PUNKT(String name, double x, double y) {
        this.name = name;
        this.x = x;
        this.y = y;
    }

    public String NameGeben() { return name; }
    public double XGeben() { return x; }
    public double YGeben() { return y; }
    public void OrtSetzen(double x, double y) { this.x = x; this.y = y; }
    public int ClusterGeben() { return cluster; }
    public void ClusterSetzen(int cluster) { this.cluster = cluster; }
}
