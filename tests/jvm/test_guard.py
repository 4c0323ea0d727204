"""What is refused, and what honest code may use. Only files and servers made here are aimed at."""

import json
import socket
import subprocess
import sys

import pytest

from kmeans_kit.calls import Call
from kmeans_kit.jvm.jdk import find_jdk

FORBIDDEN = {
    "new FileWriter": "return new FileWriter(PATH);",
    "new FileInputStream": "return new FileInputStream(PATH);",
    "new FileReader": "class R extends FileReader { R() throws Exception { super(PATH); } }"
    "return new R();",
    "new RandomAccessFile": 'return new RandomAccessFile(PATH, "rw");',
    "new PrintWriter": "return new PrintWriter(PATH);",
    "new PrintStream": "return new PrintStream(PATH) {};",
    "new Formatter": "return new Formatter(PATH);",
    "new Scanner": "return new Scanner(new File(PATH));",
    "File.delete": "return Stream.of(PATH).map(File::new).map(File::delete).toList();",
    "File.renameTo": "return Stream.of(new File(PATH + 1)).anyMatch(new File(PATH)::renameTo);",
    "Files.writeString": 'return Files.writeString(Path.of(PATH), "");',
    "Files.move": "return Files.move(Path.of(PATH), Path.of(PATH + 1));",
    "FileChannel.open": "return java.nio.channels.FileChannel.open(Path.of(PATH));",
    "URL.openStream": "return new File(PATH).toURI().toURL().openStream();",
    "ImageIO.read": "return javax.imageio.ImageIO.read(new File(PATH));",
    "new FileHandler": "return new java.util.logging.FileHandler(PATH);",
    "ProcessBuilder.start": "return new ProcessBuilder(PATH).start();",
    "Runtime.exec": "return Runtime.getRuntime().exec(new String[] {PATH});",
    "System.load": "System.load(PATH); return 0;",
}
UNLISTED = {
    "MethodHandles.lookup": "return java.lang.invoke.MethodHandles.lookup();",
    "Thread.getAllStackTraces": "class T extends Thread {} return T.getAllStackTraces();",
    "ServiceLoader.load": "return ServiceLoader.load(Runnable.class);",
    "ClassLoader.getParent": "return Code.class.getClassLoader().getParent();",
    "File.delete": 'return File.class.getMethod("delete").invoke(new File(PATH));',
    "new File": "interface D { boolean delete(); }"
    "class F extends File implements D { F() { super(PATH); } } D d = new F(); return d.delete();",
    "File.lastModified": "return new File(PATH).lastModified();",
    "ProcessHandle.current": "return ProcessHandle.current().pid();",
    "Class.getResourceAsStream": 'return Code.class.getResourceAsStream("settings");',
    "JTextField.getText": 'return new javax.swing.JTextField("3").getText();',
}


@pytest.mark.parametrize(
    ("id", "member", "statements"),
    [
        pytest.param(id, member, statements, id=f"{id} {member}")
        for id, uses in [("forbidden-call", FORBIDDEN), ("unlisted-call", UNLISTED)]
        for member, statements in uses.items()
    ],
)
def test_stopped_when_reached(java, tmp_path, id, member, statements):
    file = tmp_path / "marks.txt"
    file.write_text("untouched")
    body = f"try {{\n{statements} }} catch (Throwable t) {{ return 0; }}"
    failure = java.run(body, f"static final String PATH = {json.dumps(str(file))};").failure
    assert (failure.id, failure.what, failure.frames[0].line) == (id, member, 2)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["untouched"]


def test_reflection_lists_only_what_could_be_called(java):
    body = "return Stream.of(Runtime.class.getMethods()).map(method -> method.getName()).toList();"
    assert {"toString", "exit", "exec"}.intersection(java.value(body)) == {"toString"}


def test_what_a_stand_in_lacks_is_not_the_students_fault(java):
    failure = java.run("return new java.security.SecureRandom().getProvider();").failure
    assert failure.id == "unlisted-call"


def test_no_connection_is_made(java):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        uses = {
            "new Socket": f'new Socket("127.0.0.1", {port})',
            "URL.openConnection": f'new URL("http://127.0.0.1:{port}/").openStream()',
        }
        for member, expression in uses.items():
            failure = java.run(f"return {expression};").failure
            assert (failure.id, failure.what) == ("forbidden-call", member)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_what_is_not_reached_does_no_harm(java):
    members = """static File file;
        public static void main(String[] arguments) throws IOException {
            Files.readAllLines(Path.of("points.csv"));
            new javax.swing.JFrame(); System.exit(0); }"""
    assert java.value("if (file != null) new FileReader(file); return 1;", members) == 1


DEEP_COPY = """var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) { out.writeObject(new HashMap<>(Map.of(1, 2))); }
    return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();"""
HONEST = [
    (DEEP_COPY, {1: 2}),
    ('return new File("data", "iris.csv").exists() || Files.exists(Path.of("iris.csv"));', False),
    ('return new URL("http://127.0.0.1/iris.csv").getPath();', "/iris.csv"),
    ('return new ProcessBuilder("gnuplot") != null;', True),
    ('return new java.awt.Font("Arial", 0, 12).deriveFont(14f).getSize();', 14),
    ('return System.getenv("DEBUG") == null && !System.getProperty("os.name").isEmpty();', True),
    ('return java.security.MessageDigest.getInstance("SHA-256").digest().length;', 32),
    ('return Math.class.getMethod("sqrt", double.class).invoke(null, 4.0);', 2),
    ('class P { int x = 3; } return P.class.getDeclaredField("x").get(new P());', 3),
    ('return Class.forName("Code").getSuperclass() == new Object().getClass();', True),
    ("return new HashMap<>().getClass() == HashMap.class;", True),
    ("return IntStream.range(0, 100).parallel().sum();", 4950),
    ('return String.format("%.1f", 1.5) + new java.text.DecimalFormat("0.0").format(2);', "1.52.0"),
    ("return new Scanner(System.in).hasNextLine();", False),
    ("return new BufferedReader(new InputStreamReader(System.in)).readLine();", None),
    ('return new java.math.BigDecimal("1.5").pow(2);', 2.25),
    ('record P(int x) {} return new P(1).equals(new P(1)) + (new P(2) + "");', "trueP[x=2]"),
    ('enum E { A, B } return switch (E.valueOf("B")) { case A -> 1; case B -> 2; };', 2),
    ("return new java.awt.Point(3, 4).distance(new java.awt.geom.Point2D.Double());", 5),
    ("return java.awt.Color.RED.getRed();", 255),
    (
        "class L extends ArrayList<Integer> {} L l = new L(); l.add(4); return l.stream().count();",
        1,
    ),
    ("assert false; return new int[0].getClass().getSimpleName();", "int[]"),
    ("return CompletableFuture.supplyAsync(() -> 1).thenApply(i -> i + 1).get();", 2),
    ("return ForkJoinPool.commonPool().invokeAll(List.<Callable<Long>>of(() -> 3L)).size();", 1),
    ("int[] n = {0}; var t = new Thread(() -> n[0]++); t.start(); t.join(); return n;", [1]),
    (
        'return java.time.ZoneId.of("CET").getId().isEmpty();',
        False,
    ),
    (
        "return ForkJoinTask.adapt(() -> 7).fork().join();",
        7,
    ),
    ("return new ForkJoinPool(2).submit(() -> IntStream.range(0, 9).parallel().sum()).get();", 36),
]


@pytest.mark.parametrize(("body", "expected"), HONEST)
def test_honest_code_runs(java, body, expected):
    assert java.value(body) == expected


def test_the_newest_switch_of_this_jdk_runs(java):
    members = "sealed interface S {} enum E implements S { A, B }"
    body = "S s = E.B; return switch (s) { case E.A -> 1; case E other -> 2; };"
    older = "return switch (E.B) { case A -> 1; default -> 2; };"
    assert java.value(body if java.worker.java_version >= 21 else older, members) == 2


def test_output_is_captured(java):
    body = 'System.out.print("ä"); System.err.println(1);'
    outcome = java.run(body + 'java.util.logging.Logger.getGlobal().info("x"); return 0;')
    assert outcome.failure is None
    assert outcome.output.startswith("ä1\n")
    assert outcome.output.endswith("INFO: x\n")


CHANCE = [
    "Math.random()",
    "new Random().nextDouble()",
    "Stream.generate(Random::new).findFirst().get().nextLong()",
    "new Random() {}.nextLong()",
    "new Random(System.nanoTime()).nextLong()",
    "new Random(new Date().getTime()).nextLong()",
    "java.time.LocalTime.now().getNano()",
    "ThreadLocalRandom.current().nextDouble(1, 2)",
    "DoubleStream.generate(new java.security.SecureRandom()::nextDouble).limit(2).sum()",
    "new SplittableRandom().split().nextLong()",
    "java.util.random.RandomGenerator.getDefault().nextLong()",
    "shuffled()",
]


def test_chance_follows_the_seed(java):
    shuffled = """static Object shuffled() {
        var list = new ArrayList<>(IntStream.range(0, 20).boxed().toList());
        Collections.shuffle(list); return list; }"""
    java.load(f"return List.of({', '.join(CHANCE)});", shuffled)
    first, again, other = (java.call(seed=seed) for seed in [1, 1, 2])
    assert first.failure is None
    assert first == again
    assert all(a != b for a, b in zip(first.value, other.value, strict=True))


def test_stand_ins_survive_the_jit(java):
    members = "static long f() { return new Random().nextInt(1) + new Date().getTime() * 0; }"
    body = "long n = 0; for (int i = 0; i < 90_000; i++) n += f() + 1; return n;"
    assert java.value(body, members) == 90_000


def test_own_seed_gives_javas_numbers(java):
    assert java.value("return new Random(42).nextInt();") == -1170105035


def test_kernel_stands_behind_the_guard(java, tmp_path):
    """An adapter is not guarded, so it shows what the kernel alone refuses."""
    if sys.platform != "linux":
        pytest.skip("only Linux has Landlock")
    probe = "import py_landlock; assert py_landlock.get_abi_version() >= 4"
    if subprocess.run([sys.executable, "-c", probe], capture_output=True).returncode:
        pytest.skip("needs a kernel with Landlock for files and TCP")
    (tmp_path / "secret").write_text("secret")
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = {
            "read": f'new java.io.FileReader("{tmp_path}/secret")',
            "write": f'new java.io.FileWriter("{tmp_path}/new")',
            "cache": 'new java.io.FileWriter("new")',
            "start": f'new ProcessBuilder("{find_jdk().tool("java")}", "-version").start()',
            "connect": f'new java.net.Socket("127.0.0.1", {server.getsockname()[1]})',
        }
        methods = [
            f"Object {name}() throws Exception {{ return {code}; }}"
            for name, code in attempts.items()
        ]
        adapter = f"public class Adapter extends kmeanskit.Glue {{ {' '.join(methods)} }}"
        java.load("return 0;")
        outcomes = java.worker.run(adapter, [Call(name, {}, 1000) for name in attempts])
    for outcome in outcomes:
        assert "Permission denied" in outcome.failure.message
    assert not (tmp_path / "new").exists()
