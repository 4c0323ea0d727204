package onlineide;

import java.util.Arrays;

/**
 * What code in the Online-IDE has without an import. Graphics draw nothing. A method whose answer
 * would be made up is left out, so that code which needs it is not judged on a wrong value.
 */
public final class BuiltIn {
    public static void print(Object value, Object... colour) { System.out.print(shown(value)); }
    public static void println(Object value, Object... colour) { System.out.println(shown(value)); }
    public static void println() { System.out.println(); }

    public static long round(double value) { return Math.round(value); }
    public static long floor(double value) { return (long) Math.floor(value); }
    public static long ceil(double value) { return (long) Math.ceil(value); }
    public static int signum(double value) { return (int) Math.signum(value); }

    /** `==` on two texts or two boxed numbers. */
    public static boolean same(Object a, Object b) {
        if (a instanceof Number x && b instanceof Number y) return x.doubleValue() == y.doubleValue();
        return a == null ? b == null : a.equals(b);
    }

    /** An array in a text shows its values. */
    public static String shown(Object value) {
        String bracketed = Arrays.deepToString(new Object[] {value});
        return bracketed.substring(1, bracketed.length() - 1);
    }

    public static class Random {
        public int nextInt(int bound) { return (int) (Math.random() * bound); }
        public double nextDouble() { return Math.random(); }
        public static int randint(int from, int to) { return from + (int) (Math.random() * (to - from + 1)); }
        public static double randdouble(double from, double to) { return from + Math.random() * (to - from); }
    }

    public static class SystemTools {
        public static void clearScreen() {}
        public static void setSpeed(int steps) {}
        public static void pause(int milliseconds) {}
    }

    public static class Color {
        public static final Color black = new Color(), white = new Color(), gray = new Color(), grey = gray,
            red = new Color(), green = new Color(), blue = new Color(), yellow = new Color(), orange = new Color(),
            purple = new Color(), magenta = new Color(), cyan = new Color(), pink = new Color(), brown = new Color();

        public Color(double... parts) {}
        public static int randomColor(int... brightness) { return (int) (Math.random() * 0x1000000); }
        public static int fromRGB(int red, int green, int blue) { return red << 16 | green << 8 | blue; }
    }

    public enum Alignment { left, center, right }

    public static class World {
        public World(int... size) {}
        public static void clear() {}
        public void setBackgroundColor(Object colour) {}
        public void setCoordinateSystem(double left, double top, double width, double height) {}
        public void flipY() {}
    }

    public static class Actor {
        public void act() {}
        public void destroy() {}
        public void stopActing() {}
        public void restartActing() {}
    }

    /** Calls can be chained, and the result assigned to a variable of the shape's own class. */
    @SuppressWarnings("unchecked")
    public static class Shape extends Actor {
        public <T extends Shape> T move(double dx, double dy) { return (T) this; }
        public <T extends Shape> T moveTo(double x, double y) { return (T) this; }
        public <T extends Shape> T rotate(double degrees) { return (T) this; }
        public <T extends Shape> T scale(double factor) { return (T) this; }
        public <T extends Shape> T setVisible(boolean visible) { return (T) this; }
        public <T extends Shape> T setStatic(boolean still) { return (T) this; }
        public <T extends Shape> T bringToFront() { return (T) this; }
        public <T extends Shape> T sendToBack() { return (T) this; }
        public <T extends Shape> T tint(Object colour) { return (T) this; }
        public <T extends Shape> T setFillColor(Object colour, double... alpha) { return (T) this; }
        public <T extends Shape> T setBorderColor(Object colour, double... alpha) { return (T) this; }
        public <T extends Shape> T setBorderWidth(double width) { return (T) this; }
        public <T extends Shape> T setAlpha(double alpha) { return (T) this; }
    }

    public static class FilledShape extends Shape {}

    /** Keeps its centre, since pupils let their points extend it. */
    public static class Circle extends FilledShape {
        protected double centerX, centerY;

        public Circle(double x, double y, double radius) { centerX = x; centerY = y; }
        public double getCenterX() { return centerX; }
        public double getCenterY() { return centerY; }
        public void setRadius(double radius) {}
        public <T extends Shape> T move(double dx, double dy) { return moveTo(centerX + dx, centerY + dy); }

        public <T extends Shape> T moveTo(double x, double y) {
            centerX = x;
            centerY = y;
            return super.moveTo(x, y);
        }
    }

    public static class Rectangle extends FilledShape {
        public Rectangle(double... place) {}
        public void setWidth(double width) {}
        public void setHeight(double height) {}
    }

    public static class Line extends FilledShape {
        public Line(double... ends) {}
        public void setPoints(double... ends) {}
    }

    public static class Text extends FilledShape {
        public Text(Object... placeAndText) {}
        public void setText(Object text) {}
        public void setFontsize(double size) {}
        public void setAlignment(Alignment alignment) {}
    }

    public static class Group<T extends Shape> extends Shape {
        public Group(Shape... shapes) {}
        public void add(Shape... shapes) {}
        public void remove(Shape shape) {}
        public void empty() {}
        public void destroyAllChildren() {}
    }

    public static class Ellipse extends FilledShape { public Ellipse(double... place) {} }
    public static class Triangle extends FilledShape { public Triangle(double... corners) {} }
    public static class RoundedRectangle extends FilledShape { public RoundedRectangle(double... place) {} }

    public static class Polygon extends FilledShape {
        public Polygon(Object... closedAndCorners) {}
        public void addPoint(double x, double y) {}
    }
}
