package kmeanskit;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kmeanskit.ClassFile.Reference;

/**
 * What student code gets in place of parts of the JDK.
 *
 * A stand-in is a public static method named after what it replaces: `File_exists(File)` for
 * `file.exists()`. It takes the receiver and the arguments, or only the first few of them. One for
 * a constructor, such as `Scanner_new(File)`, gives the single argument for another constructor.
 */
final class Replacements {
    /** A class that holds stand-ins, then the classes that they are for. */
    private static final Map<String, String> HOLDERS = table("""
        Chance lang/Math lang/StrictMath util/Collections util/Random util/UUID
        Chance util/random/RandomGenerator util/random/RandomGeneratorFactory
        Time lang/Thread util/Date util/concurrent/TimeUnit time/Clock time/InstantSource time/Instant
        Time time/LocalTime time/LocalDate time/LocalDateTime time/OffsetDateTime time/ZonedDateTime
        Machine lang/System lang/Runtime lang/IO nio/ByteBuffer util/concurrent/ForkJoinPool
        Hashes lang/Object lang/Enum util/Objects util/Arrays
        HashTables util/stream/Collectors
        Reflection lang/Class lang/ClassLoader
        FileCalls io/File io/PrintStream io/PrintWriter util/Formatter util/Scanner
        FileCalls nio/file/Files nio/file/Path
        Pictures awt/EventQueue awt/Graphics awt/Graphics2D javax/swing/SwingUtilities javax/imageio/ImageIO""");

    /** A class of ours that takes another's place wherever that is named. */
    private static final Map<String, String> GENERATORS = table("""
        Chance$Generator util/concurrent/ThreadLocalRandom security/SecureRandom util/SplittableRandom""");
    private static final Map<String, String> STREAMS = table("""
        FileStreams$In io/FileInputStream io/RandomAccessFile
        FileStreams$Out io/FileOutputStream
        FileStreams$TextIn io/FileReader
        FileStreams$TextOut io/FileWriter""");

    /** A subclass of ours that is created, and extended, in another's place. */
    private static final Map<String, String> SUBCLASSES = table("""
        Hashes$Numbered lang/Object
        HashTables$HashMap util/HashMap
        HashTables$HashSet util/HashSet
        Reflection$ObjectInput io/ObjectInputStream""");

    /** By holder, then by name and parameters. */
    private static final Map<String, Map<String, Reference>> standIns = new HashMap<>();

    private Replacements() {}

    static String type(String name, boolean trusted) {
        if (trusted || GENERATORS.containsKey(name)) return GENERATORS.get(name);
        return Screen.isWindow(name) ? "kmeanskit/Screen" : STREAMS.get(name);
    }

    static boolean isStream(String name) {
        return STREAMS.containsKey(name);
    }

    static String subclass(String name) {
        return SUBCLASSES.get(name);
    }

    /** The stand-in that takes the most of these operands, or null. */
    static Reference standIn(Reference use, List<String> operands) {
        if (use.owner().startsWith("java/util/") && use.name().equals("hashCode") && operands.equals(List.of("L" + use.owner() + ";"))) {
            return new Reference("kmeanskit/Hashes", "Object_hashCode", "(Ljava/lang/Object;)I");
        }
        boolean window = Screen.isWindow(use.owner());
        String holder = window ? "kmeanskit/Pictures" : HOLDERS.get(use.owner());
        if (holder == null) return null;
        String owner = window ? "Window" : use.owner().substring(use.owner().lastIndexOf('/') + 1);
        boolean creates = use.isConstructor();
        String name = owner.replace("Graphics2D", "Graphics") + "_" + (creates ? "new" : use.name());
        List<String> types = new ArrayList<>(operands);
        if (window && !types.isEmpty() && Screen.isWindow(ClassFile.nameOf(types.get(0)))) types.set(0, "Lkmeanskit/Screen;");
        // Without any of its arguments, a constructor could not be told from the others.
        int fewest = creates ? Math.min(1, operands.size()) : 0;
        for (int count = operands.size(); count >= fewest; count--) {
            Reference found = heldBy(holder).get(name + String.join("", types.subList(0, count)));
            if (found != null) return found;
        }
        return null;
    }

    /** The method, from Object to Object, through which this use's result has to pass, or null. */
    static Reference filter(Reference use) {
        if (!use.isMethod()) return null;
        String type = use.isConstructor() ? "L" + use.owner() + ";" : use.result();
        if (type.equals("Ljava/net/URL;")) return filter("Links", "inert");
        boolean asksForClass = use.name().equals("getClass") || use.name().equals("getSuperclass");
        if (asksForClass && type.equals("Ljava/lang/Class;")) return filter("Reflection", "undisguised");
        boolean calendar = use.owner().equals("java/util/Calendar") || use.owner().equals("java/util/GregorianCalendar");
        if (calendar && (use.name().equals("getInstance") || use.isConstructor() && !use.parameters().contains("I"))) {
            return filter("Time", "setToNow");
        }
        for (String kind : List.of("Field", "Method", "Constructor", "GenericDeclaration")) {
            if (type.endsWith("Ljava/lang/reflect/" + kind + ";")) return filter("Reflection", "screened");
        }
        boolean table = use.owner().equals("java/util/Set") || use.owner().equals("java/util/Map");
        return table && (use.name().startsWith("of") || use.name().equals("copyOf")) ? filter("Hashes", "ordered") : null;
    }

    private static Reference filter(String holder, String name) {
        return new Reference("kmeanskit/" + holder, name, "(Ljava/lang/Object;)Ljava/lang/Object;");
    }

    private static synchronized Map<String, Reference> heldBy(String holder) {
        if (standIns.containsKey(holder)) return standIns.get(holder);
        Map<String, Reference> held = new HashMap<>();
        try {
            for (Method method : Class.forName(holder.replace('/', '.')).getMethods()) {
                Reference standIn = reference(method);
                held.put(standIn.name() + String.join("", standIn.parameters()), standIn);
            }
        } catch (ClassNotFoundException impossible) {
            throw new IllegalStateException(impossible);
        }
        standIns.put(holder, held);
        return held;
    }

    static Reference reference(Executable member) {
        StringBuilder descriptor = new StringBuilder("(");
        for (Class<?> parameter : member.getParameterTypes()) descriptor.append(parameter.descriptorString());
        String owner = member.getDeclaringClass().getName().replace('.', '/');
        if (!(member instanceof Method method)) return new Reference(owner, "<init>", descriptor + ")V");
        return new Reference(owner, method.getName(), descriptor + ")" + method.getReturnType().descriptorString());
    }

    /** The types that a call takes from the stack: the receiver, if it has one, and the arguments. */
    static List<String> operands(Reference use, boolean hasReceiver) {
        List<String> operands = new ArrayList<>(use.parameters());
        if (hasReceiver) operands.add(0, "L" + use.owner() + ";");
        return operands;
    }

    private static Map<String, String> table(String lines) {
        Map<String, String> table = new HashMap<>();
        for (String line : lines.split("\n")) {
            String[] words = line.split(" ");
            for (int i = 1; i < words.length; i++) {
                table.put(words[i].startsWith("javax/") ? words[i] : "java/" + words[i], "kmeanskit/" + words[0]);
            }
        }
        return table;
    }
}
