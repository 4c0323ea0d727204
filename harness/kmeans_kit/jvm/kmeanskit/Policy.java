package kmeanskit;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kmeanskit.ClassFile.Reference;

/** What student code may use of the JDK as it is. Replacements has what it gets in another form. */
final class Policy {
    /** Allowed as a whole. Here and below, a class includes its nested classes. */
    private static final Set<String> PACKAGES = words("java/", """
        math text time time/chrono time/format time/temporal util util/concurrent util/concurrent/atomic
        util/concurrent/locks util/function util/random util/regex util/stream lang/annotation lang/constant
        lang/ref lang/reflect lang/runtime nio nio/charset awt/event awt/geom awt/image""");

    /** Allowed as well, as is every exception. */
    private static final Set<String> CLASSES = words("java/", """
        lang/Appendable lang/AutoCloseable lang/Boolean lang/Byte lang/CharSequence lang/Character
        lang/Class lang/ClassValue lang/Comparable lang/Double lang/Enum lang/Float lang/IO
        lang/InheritableThreadLocal lang/Integer lang/Iterable lang/Long lang/Math lang/Number lang/Object
        lang/Package lang/Readable lang/Record lang/Runnable lang/Runtime$Version lang/ScopedValue lang/Short
        lang/StackTraceElement lang/StackWalker lang/StrictMath lang/String lang/StringBuffer
        lang/StringBuilder lang/System$Logger lang/System$Logger$Level
        lang/Thread lang/ThreadLocal lang/Void
        lang/invoke/ConstantBootstraps lang/invoke/LambdaMetafactory lang/invoke/SerializedLambda
        lang/invoke/StringConcatFactory
        io/BufferedInputStream io/BufferedOutputStream io/BufferedReader io/BufferedWriter
        io/ByteArrayInputStream io/ByteArrayOutputStream io/CharArrayReader io/CharArrayWriter io/Closeable
        io/DataInput io/DataInputStream io/DataOutput io/DataOutputStream io/FileFilter io/FilenameFilter
        io/FilterInputStream io/FilterOutputStream io/FilterReader io/FilterWriter io/Flushable io/InputStream
        io/InputStreamReader io/LineNumberReader io/ObjectInput io/ObjectInputStream io/ObjectOutput
        io/ObjectOutputStream io/OutputStream io/OutputStreamWriter io/PrintStream io/PrintWriter
        io/PipedInputStream io/PipedOutputStream io/PipedReader io/PipedWriter
        io/PushbackInputStream io/PushbackReader io/Reader io/SequenceInputStream io/StreamTokenizer
        io/StringReader io/StringWriter io/Writer
        nio/file/LinkOption nio/file/Path nio/file/Paths nio/file/StandardCopyOption nio/file/StandardOpenOption
        net/URI net/URL net/URLDecoder net/URLEncoder security/MessageDigest security/SecureRandom
        sql/Date sql/Time sql/Timestamp beans/PropertyChangeEvent beans/PropertyChangeListener
        beans/PropertyChangeSupport
        util/zip/Adler32 util/zip/CRC32 util/zip/CRC32C util/zip/Checksum util/zip/Deflater util/zip/Inflater
        util/zip/GZIPInputStream util/zip/GZIPOutputStream
        util/logging/ConsoleHandler util/logging/Filter util/logging/Formatter util/logging/Handler
        util/logging/Level util/logging/LogRecord util/logging/Logger util/logging/SimpleFormatter
        util/logging/StreamHandler
        awt/AlphaComposite awt/BasicStroke awt/Color awt/Dimension awt/GradientPaint awt/Graphics awt/Graphics2D
        awt/GridBagConstraints awt/Image awt/Insets awt/Point awt/Polygon awt/Rectangle awt/RenderingHints
        awt/Shape""");

    /** Swing's models are plain data. */
    private static final Set<String> SWING = words("javax/swing/", """
        AbstractAction AbstractListModel DefaultComboBoxModel DefaultListModel SpinnerNumberModel
        event/ChangeEvent event/ChangeListener event/EventListenerList event/MouseInputAdapter
        table/AbstractTableModel table/DefaultTableModel tree/DefaultMutableTreeNode
        GroupLayout$Alignment LayoutStyle$ComponentPlacement""");

    /** Of other classes, only these members. A subclass would inherit the rest, so there may be none. */
    private static final Set<String> MEMBERS = members("""
        java/lang/System arraycopy err in lineSeparator out setErr setIn setOut
        java/lang/Runtime availableProcessors freeMemory getRuntime maxMemory totalMemory version
        java/io/File <init> compareTo equals getName getParent getParentFile getPath hashCode isAbsolute
        java/io/File pathSeparator pathSeparatorChar separator separatorChar toPath toString
        java/lang/ProcessBuilder <init> inheritIO redirectErrorStream
        java/io/FileDescriptor err in out
        java/nio/file/FileSystems getDefault
        java/nio/file/FileSystem getPath getSeparator
        java/util/logging/LogManager getLogManager getLogger reset
        java/awt/Font <init> decode deriveFont equals getName getSize getSize2D getStyle hashCode isBold toString
        java/awt/GraphicsEnvironment isHeadless
        kmeanskit/Meter loop""");

    /** Exceptions to the lists above. */
    private static final Set<String> UNLISTED_CLASSES = words("java/", """
        util/ServiceLoader util/ResourceBundle util/ListResourceBundle util/PropertyResourceBundle
        lang/ref/Cleaner lang/reflect/Proxy lang/reflect/InvocationHandler""");

    /** Members that reach beyond the call, in whichever class inherits them. */
    private static final Set<String> UNLISTED_NAMES = words("", """
        enumerate getAllStackTraces setDefaultUncaughtExceptionHandler setContextClassLoader
        setURLStreamHandlerFactory loadFromXML getProtectionDomain getModule""");

    /** Likewise each member that takes or gives one of these. */
    private static final Set<String> UNLISTED_TYPES = words("Ljava/", "lang/ThreadGroup; nio/file/WatchService;");

    private static final Set<String> EXITS = words("java/lang/", "System.exit Runtime.exit Runtime.halt");

    /** Starts of `class.member` that reach the network, other programs or native code. */
    private static final Set<String> HARMFUL = words("java/", """
        net/Socket. net/ServerSocket. net/DatagramSocket. net/MulticastSocket. net/InetAddress.getByName
        net/InetAddress.getAllByName net/http/HttpClient.send nio/channels/SocketChannel.open
        nio/channels/ServerSocketChannel.open nio/channels/DatagramChannel.open sql/DriverManager.getConnection
        util/logging/SocketHandler. lang/ProcessBuilder.start lang/Runtime.exec lang/Runtime.load
        lang/System.load awt/Desktop.browse awt/Desktop.open""");

    /** Starts of `class.member(descriptor` that open or change files, besides those that are handed a file. */
    private static final Set<String> FILES = words("java/", """
        io/File. io/FileInputStream. io/FileOutputStream. io/FileReader. io/FileWriter. io/RandomAccessFile.
        nio/file/Files. util/zip/ZipFile. util/jar/JarFile. util/logging/FileHandler.
        io/PrintStream.<init>(Ljava/lang/String; io/PrintWriter.<init>(Ljava/lang/String;
        util/Formatter.<init>(Ljava/lang/String;""");

    private static final Set<String> OPENING_NAMES = words("", "<init> open read write");

    /** Starts of the names of methods that only ask about a file. */
    private static final Set<String> QUESTIONS = words("", "can exists get is last length notExists size to");

    private Policy() {}

    /** The method of Gate that has to be passed before this use, or null if it is free. */
    static String gate(Reference use, boolean replaced) {
        String owner = use.owner(), member = owner + "." + use.name();
        if (MEMBERS.contains(member)) return null;
        if (EXITS.contains(member)) return "exit";
        if (opensFile(use)) return replaced ? "file" : "otherFile";
        if (replaced) return null;
        if (!allowsWhole(owner)) return startsWithAny(member, HARMFUL) ? "forbidden" : "unlisted";
        // Reflection screens each field, method and constructor before the code gets hold of it.
        if (owner.startsWith("java/lang/reflect/")) return null;
        for (String type : UNLISTED_TYPES) {
            if (use.descriptor().contains(type)) return "unlisted";
        }
        return UNLISTED_NAMES.contains(use.name()) ? "unlisted" : null;
    }

    private static boolean opensFile(Reference use) {
        if (startsWithAny(use.name(), QUESTIONS)) return false;
        List<String> parameters = use.parameters();
        if (parameters.contains("Ljava/io/FileDescriptor;")) return false; // the console
        if (startsWithAny(use.owner() + "." + use.name() + use.descriptor(), FILES)) return true;
        boolean opens = OPENING_NAMES.contains(use.name()) && !Screen.isWindow(use.owner());
        return opens && (parameters.contains("Ljava/io/File;") || parameters.contains("Ljava/nio/file/Path;"));
    }

    static boolean allowsWhole(String owner) {
        int dollar = owner.indexOf('$');
        String outer = dollar < 0 ? owner : owner.substring(0, dollar);
        if (UNLISTED_CLASSES.contains(outer)) return false;
        if (PACKAGES.contains(owner.substring(0, Math.max(0, owner.lastIndexOf('/'))))) return true;
        return CLASSES.contains(outer) || CLASSES.contains(owner) || SWING.contains(outer) || SWING.contains(owner)
            || isException(owner);
    }

    private static boolean isException(String owner) {
        boolean named = owner.endsWith("Exception") || owner.endsWith("Error") || owner.equals("java/lang/Throwable");
        Class<?> type = named && owner.startsWith("java/") ? jdkClass(owner) : null;
        return type != null && Throwable.class.isAssignableFrom(type);
    }

    /** Whether this is one of the helper's classes. Student code cannot name them, but is made to call them. */
    static boolean isOurs(String className) {
        return className.startsWith("kmeanskit.");
    }

    /** Whether using this class changes the JVM for whoever comes next. */
    static boolean leavesTraces(String owner) {
        return owner.startsWith("java/util/logging/");
    }

    static Class<?> jdkClass(String name) {
        try {
            return Class.forName(name.replace('/', '.'), false, ClassLoader.getPlatformClassLoader());
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }

    private static boolean startsWithAny(String text, Set<String> starts) {
        for (String start : starts) {
            if (text.startsWith(start)) return true;
        }
        return false;
    }

    static Set<String> words(String prefix, String text) {
        Set<String> words = new HashSet<>();
        for (String word : text.replace('\n', ' ').split(" ")) words.add(prefix + word);
        return words;
    }

    /** Each line has a class, then some of its members. */
    private static Set<String> members(String lines) {
        Set<String> members = new HashSet<>();
        for (String line : lines.split("\n")) {
            int space = line.indexOf(' ');
            members.addAll(words(line.substring(0, space) + ".", line.substring(space + 1)));
        }
        return members;
    }
}
