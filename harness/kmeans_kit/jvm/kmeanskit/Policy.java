package kmeanskit;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What student code may use of the JDK. Whatever is not listed here is refused. */
final class Policy {
    private static final Set<String> PACKAGES = words("java/", """
        math text time time/format time/temporal util util/concurrent util/concurrent/atomic
        util/concurrent/locks util/function util/regex util/stream awt/geom lang/runtime""");

    /** Allowed with their nested classes. So is every exception. */
    private static final Set<String> CLASSES = words("java/", """
        lang/Appendable lang/AutoCloseable lang/Boolean lang/Byte lang/CharSequence lang/Character
        lang/Comparable lang/Double lang/Enum lang/Float lang/IO lang/InheritableThreadLocal
        lang/Integer lang/Iterable lang/Long lang/Math lang/Number lang/Object lang/Readable
        lang/Record lang/Runnable lang/Short lang/StackTraceElement lang/StrictMath lang/String
        lang/StringBuffer lang/StringBuilder lang/Thread lang/ThreadLocal lang/Void
        lang/ref/Reference lang/ref/SoftReference lang/ref/WeakReference lang/reflect/Array
        lang/invoke/LambdaMetafactory lang/invoke/SerializedLambda lang/invoke/StringConcatFactory
        io/BufferedInputStream io/BufferedOutputStream io/BufferedReader io/BufferedWriter
        io/ByteArrayInputStream io/ByteArrayOutputStream io/CharArrayReader io/CharArrayWriter
        io/Closeable io/DataInputStream io/DataOutputStream io/Flushable io/InputStream
        io/InputStreamReader io/OutputStream io/OutputStreamWriter io/PrintStream io/PrintWriter
        io/Reader io/StreamTokenizer io/StringReader io/StringWriter io/Writer
        nio/Buffer nio/ByteBuffer nio/ByteOrder nio/DoubleBuffer nio/FloatBuffer nio/IntBuffer
        nio/LongBuffer nio/charset/Charset nio/charset/StandardCharsets security/SecureRandom
        awt/Color awt/Dimension awt/Point awt/Polygon awt/Rectangle util/random/RandomGenerator
        util/logging/ConsoleHandler util/logging/Formatter util/logging/Handler util/logging/Level
        util/logging/LogRecord util/logging/Logger util/logging/SimpleFormatter
        util/logging/StreamHandler""");

    /** Classes of which only these members are allowed. */
    private static final Map<String, Set<String>> MEMBERS = Map.of(
        "java/lang/System", words("", "arraycopy err identityHashCode in lineSeparator out setErr setIn setOut"),
        "java/lang/Runtime", words("", "availableProcessors freeMemory getRuntime maxMemory totalMemory"),
        "java/lang/Class", words("", """
            cast componentType desiredAssertionStatus equals getCanonicalName getComponentType
            getEnumConstants getName getPackageName getSimpleName getSuperclass getTypeName hashCode
            isArray isAssignableFrom isEnum isInstance isInterface isPrimitive isRecord toString"""),
        "java/io/File", words("", "separator separatorChar pathSeparator pathSeparatorChar"),
        "kmeanskit/Meter", words("", "loop"));

    /** Exceptions to the lists above: starts of `class.member(descriptor`. */
    private static final Set<String> REFUSED = words("java/", """
        io/PrintStream.<init>(Ljava/lang/String; io/PrintWriter.<init>(Ljava/lang/String;
        util/Formatter.<init>(Ljava/lang/String; util/ServiceLoader util/ResourceBundle
        util/ListResourceBundle util/PropertyResourceBundle util/Properties.loadFromXML""");

    /** Members that reach beyond the call, in whichever class inherits them. */
    private static final Set<String> REFUSED_NAMES = words("", """
        enumerate getAllStackTraces setDefaultUncaughtExceptionHandler allocateDirect""");

    /** A member that takes or gives one of these is refused. */
    private static final List<String> REFUSED_TYPES = List.of(
        "Ljava/io/File", "Ljava/nio/file/", "Ljava/net/", "Ljava/lang/ClassLoader;",
        "Ljava/lang/ThreadGroup;", "Ljava/lang/reflect/");

    private static final List<String> GENERATORS = List.of(
        "java/util/concurrent/ThreadLocalRandom", "java/security/SecureRandom", "java/util/SplittableRandom");

    /** The method of StandIns that replaces a static method, or the class that replaces a constructor. */
    private static final Map<String, String> STAND_INS = pairs("""
        java/lang/Math.random random
        java/lang/StrictMath.random random
        java/util/Collections.shuffle(Ljava/util/List;)V shuffle
        java/util/random/RandomGenerator.getDefault generator
        java/util/random/RandomGenerator.of generator
        java/util/UUID.randomUUID randomUuid
        java/util/Random.<init>()V StandIns$Generator
        java/util/Date.<init>()V StandIns$Now
        java/lang/System.currentTimeMillis millis
        java/lang/System.nanoTime nanos
        java/time/Instant.now()Ljava/time/Instant; instant
        java/time/LocalTime.now()Ljava/time/LocalTime; time
        java/time/LocalDateTime.now()Ljava/time/LocalDateTime; dateTime
        java/lang/Thread.sleep sleep
        java/lang/System.gc nothing
        java/lang/System.getProperty getProperty
        java/lang/System.setProperty setProperty
        java/util/concurrent/ForkJoinPool.commonPool commonPool""");

    /** Whether some of this class is allowed. */
    static boolean knows(String owner) {
        int slash = owner.lastIndexOf('/');
        int dollar = owner.indexOf('$');
        if (slash > 0 && PACKAGES.contains(owner.substring(0, slash))) return true;
        if (CLASSES.contains(dollar < 0 ? owner : owner.substring(0, dollar))) return true;
        Class<?> type = owner.startsWith("java/") ? jdkClass(owner) : null;
        return type != null && Throwable.class.isAssignableFrom(type);
    }

    static boolean allows(String owner, String name, String descriptor) {
        if (MEMBERS.containsKey(owner)) return MEMBERS.get(owner).contains(name);
        if (!knows(owner) || REFUSED_NAMES.contains(name)) return false;
        if (name.equals("setDefault") && !owner.equals("java/util/Locale")) return false;
        String member = owner + "." + name + descriptor;
        for (String start : REFUSED) {
            if (member.startsWith(start)) return false;
        }
        for (String type : REFUSED_TYPES) {
            if (descriptor.contains(type)) return false;
        }
        return true;
    }

    static String standIn(String owner, String name, String descriptor) {
        String member = owner + "." + name;
        return STAND_INS.getOrDefault(member + descriptor, STAND_INS.get(member));
    }

    /** Whether this is one of the helper's classes that student code is made to call. */
    static boolean isOurs(String className) {
        return className.startsWith("kmeanskit.");
    }

    /** Whether using this class changes the JVM for whoever comes next. */
    static boolean leavesTraces(String owner) {
        return owner.startsWith("java/util/logging/");
    }

    /** A class name or descriptor, with the generators that take no seed replaced. */
    static String withSeededGenerators(String text) {
        for (String generator : GENERATORS) text = text.replace(generator, "kmeanskit/StandIns$Generator");
        return text;
    }

    static Class<?> jdkClass(String name) {
        try {
            return Class.forName(name.replace('/', '.'), false, ClassLoader.getPlatformClassLoader());
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }

    private static Set<String> words(String prefix, String text) {
        Set<String> words = new HashSet<>();
        for (String word : text.replace('\n', ' ').split(" ")) words.add(prefix + word);
        return words;
    }

    private static Map<String, String> pairs(String lines) {
        Map<String, String> pairs = new HashMap<>();
        for (String line : lines.split("\n")) pairs.put(line.split(" ")[0], line.split(" ")[1]);
        return pairs;
    }
}
