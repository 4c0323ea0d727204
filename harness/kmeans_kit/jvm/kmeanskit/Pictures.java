package kmeanskit;

import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Graphics;
import java.awt.Insets;
import java.awt.event.ActionListener;
import java.awt.image.BufferedImage;
import java.awt.image.RenderedImage;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import javax.imageio.ImageIO;

/** Stand-ins for images, and for the few questions to a window (see Screen) that get an answer. */
public final class Pictures {
    private static final int SIDE = 600;

    private Pictures() {}

    public static BufferedImage ImageIO_read(InputStream in) throws IOException {
        ImageIO.setUseCache(false); // the cache is a real file
        return ImageIO.read(in);
    }

    public static BufferedImage ImageIO_read(File file) throws IOException {
        return ImageIO_read(Disk.open(file.getPath()));
    }

    public static BufferedImage ImageIO_read(URL url) throws IOException {
        if (url == null) throw new IllegalArgumentException("input == null!");
        return ImageIO_read(url.openStream());
    }

    public static boolean ImageIO_write(RenderedImage image, String format, OutputStream out) throws IOException {
        ImageIO.setUseCache(false);
        return ImageIO.write(image, format, out);
    }

    public static boolean ImageIO_write(RenderedImage image, String format, File file) throws IOException {
        return ImageIO_write(image, format, Disk.create(file.getPath(), false));
    }

    /** Text needs the machine's fonts. */
    public static void Graphics_drawString() {}

    public static void Graphics_drawChars() {}

    public static Screen Graphics_getFontMetrics() {
        return new Screen();
    }

    public static void EventQueue_invokeLater(Runnable task) {
        task.run();
    }

    public static void EventQueue_invokeAndWait(Runnable task) {
        task.run();
    }

    public static void SwingUtilities_invokeLater(Runnable task) {
        task.run();
    }

    public static void SwingUtilities_invokeAndWait(Runnable task) {
        task.run();
    }

    public static boolean SwingUtilities_isEventDispatchThread() {
        return true;
    }

    /** What the user would type comes from standard input. */
    public static String Window_showInputDialog() throws IOException {
        if (Launch.current == null) Gate.unlisted("JOptionPane.showInputDialog");
        return Machine.IO_readln();
    }

    public static String Window_getText() throws IOException {
        if (Launch.current == null) Gate.unlisted("JTextField.getText");
        return Machine.IO_readln();
    }

    public static void Window_addActionListener(Screen button, ActionListener listener) {
        if (Launch.current != null) Launch.current.addButton(button, listener);
    }

    /** A file chooser is always confirmed, with the first of the files. */
    public static int Window_showOpenDialog() {
        return 0;
    }

    public static int Window_showSaveDialog() {
        return 0;
    }

    public static File Window_getSelectedFile() {
        return new File(Disk.list("").isEmpty() ? "chosen.txt" : Disk.list("").get(0));
    }

    public static String Window_getSystemLookAndFeelClassName() {
        return "";
    }

    /** NetBeans starts each window with a search through these. */
    public static Screen[] Window_getInstalledLookAndFeels() {
        return new Screen[0];
    }

    public static int Window_getWidth() {
        return SIDE;
    }

    public static int Window_getHeight() {
        return SIDE;
    }

    public static int Window_stringWidth() {
        return 0;
    }

    public static Dimension Window_getSize() {
        return new Dimension(SIDE, SIDE);
    }

    public static Dimension Window_getPreferredSize() {
        return Window_getSize();
    }

    public static Dimension Window_getScreenSize() {
        return Window_getSize();
    }

    public static Insets Window_getInsets() {
        return new Insets(0, 0, 0, 0);
    }

    public static Color Window_getBackground() {
        return Color.WHITE;
    }

    public static Font Window_getFont() {
        return new Font(Font.DIALOG, Font.PLAIN, 12);
    }

    public static Graphics Window_getGraphics() {
        return new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB).getGraphics();
    }
}
