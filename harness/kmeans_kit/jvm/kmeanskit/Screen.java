package kmeanskit;

import java.util.Set;

/**
 * Takes the place of every window and of all that goes into one. Calls on these do nothing, so a
 * class may extend JPanel and a program may show its plot. Nothing is painted, and only a launch clicks.
 */
public class Screen extends Hashes.Numbered {
    /** With their subclasses, and the classes nested in those. */
    private static final Set<String> WINDOW_TYPES = Policy.words("java", """
        .awt.Component .awt.MenuComponent .awt.LayoutManager .awt.Toolkit .awt.Cursor .awt.FontMetrics
        x.swing.border.Border x.swing.BorderFactory x.swing.ButtonGroup x.swing.ImageIcon x.swing.KeyStroke
        x.swing.Timer x.swing.UIManager x.swing.filechooser.FileFilter""");

    static boolean isWindow(String name) {
        if (!name.startsWith("java/awt/") && !name.startsWith("javax/swing/") && !name.startsWith("java/applet/")) return false;
        Class<?> type = Policy.jdkClass(name);
        return type != null && !type.isInterface() && !type.isEnum() && descends(type.getNestHost());
    }

    private static boolean descends(Class<?> type) {
        if (type == null) return false;
        for (Class<?> each : type.getInterfaces()) {
            if (descends(each)) return true;
        }
        return WINDOW_TYPES.contains(type.getName()) || descends(type.getSuperclass());
    }

    /** Adds the result of a call on a window. Null if that would be made up, like a slider's value. */
    static Patch answer(Patch patch, String result, boolean discarded) {
        if (result.equals("V")) return patch;
        if (discarded) return patch.op(Op.zero(result));
        String type = ClassFile.nameOf(result);
        if (!isWindow(type) && !type.equals("javax/swing/border/Border")) return null;
        return patch.call("kmeanskit/Screen", "kit$part", "()Lkmeanskit/Screen;");
    }

    public static Screen kit$part() {
        return new Screen();
    }
}
