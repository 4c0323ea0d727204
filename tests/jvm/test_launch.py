"""Whole programs are started with arguments, input and files, and never reach the real disk."""

import io
import json

import pytest
from PIL import Image

from kmeans_kit.calls import Call, Launch
from kmeans_kit.records import Source

IMPORTS = "import java.io.*; import java.nio.file.*; import java.util.*; import javax.swing.*;"
FILES = {"data/Points.csv": b"1,2\n3,4\n"}


@pytest.fixture
def start(worker):
    def run(body, members="", head="static void main(String[] args)", base="Object", **launch):
        text = f"{IMPORTS} class Main extends {base} {{ {head} throws Exception {{ {body} }}"
        worker.outline([Source("Main.java", f"{text}\n{members} }}")])
        assert worker.compile(["Main.java"]) is None
        return worker.run("", [Call("", {}, 1_000_000, launch=Launch("Main", **launch))])[0]

    return run


def printed(outcome):
    assert outcome.failure is None
    return outcome.output


@pytest.mark.parametrize("head", ["static void main()", "void main()", "void main(String[] a)"])
def test_every_kind_of_main_runs(start, head):
    assert printed(start("System.out.print(1);", head=head)) == "1"


def test_each_reader_gets_the_next_line_of_input(start):
    body = """System.out.print(args[1] + new Scanner(System.in).nextInt()
        + new BufferedReader(new InputStreamReader(System.in)).readLine()
        + JOptionPane.showInputDialog("k?") + new Scanner(System.in).hasNext());"""
    outcome = start(body, arguments=("a", "b"), input="3\nä\n5\n")
    assert (printed(outcome), outcome.read_input) == ("b3ä5false", True)
    assert not start("", input="3\n").read_input


READERS = [
    "new Scanner(new File(NAME)).next()",
    'new Scanner(Paths.get(NAME), "UTF-8").next()',
    "new BufferedReader(new FileReader(NAME)).readLine()",
    "new Scanner(new FileInputStream(new File(NAME).getAbsoluteFile())).next()",
    'new RandomAccessFile(NAME, "r").readLine()',
    "Files.readAllLines(Path.of(NAME), java.nio.charset.StandardCharsets.UTF_8).get(0)",
    "Files.lines(FileSystems.getDefault().getPath(NAME)).findFirst().get()",
    "Files.newBufferedReader(Path.of(NAME)).readLine()",
    "new Scanner(Main.class.getResourceAsStream(NAME)).next()",
    "new Scanner(Main.class.getClassLoader().getResource(NAME).openStream()).next()",
    "Files.readString(Paths.get(Main.class.getResource(NAME).toURI())).substring(0, 3)",
    'new Scanner(new File("data").listFiles((folder, name) -> name.endsWith("csv"))[0]).next()',
]


@pytest.mark.parametrize("reader", READERS)
def test_a_file_is_found_by_its_base_name(start, reader):
    members = 'static final String NAME = "input/points.CSV";'
    assert printed(start(f"System.out.print({reader});", members, files=FILES)) == "1,2"


def test_the_outcome_lists_what_was_looked_for(start):
    body = r"""new FileReader("C:\\Users\\Kim\\points.csv"); new FileReader("iris.data");"""
    outcome = start(body, files=FILES)
    assert outcome.files == {"C:\\Users\\Kim\\points.csv": True, "iris.data": False}
    assert outcome.failure.what == "FileNotFoundException"


def test_the_fallback_serves_missing_files_but_not_without_end(start):
    body = """System.out.print(Files.readString(Path.of("iris.data")));
        for (int i = 0; new File("result" + i).exists(); i++) {}"""
    outcome = start(body, fallback=b"5,6")
    assert (printed(outcome), outcome.files["iris.data"]) == ("5,6", False)


def test_the_real_disk_is_neither_read_nor_written(start, tmp_path):
    real = tmp_path / "real.txt"
    real.write_text("real")
    members = f"static String REAL = {json.dumps(str(real))};"
    body = """System.out.print(new File(REAL).exists());
        try (PrintWriter out = new PrintWriter(REAL)) { out.print("a"); }
        try (Writer out = new FileWriter(REAL, true)) { out.write("b"); }
        Files.writeString(Path.of(REAL), "c", StandardOpenOption.APPEND);
        new File(REAL + "-folder").mkdirs();
        System.out.print(Files.readString(Path.of(REAL))); new File(REAL).delete();"""
    assert printed(start(body, members)) == "falseabc"
    assert [each.read_text() for each in tmp_path.iterdir()] == ["real"]
    assert printed(start("System.out.print(new File(REAL).exists());", members)) == "false"


def test_a_result_file_does_not_replace_data_of_the_same_name(start):
    body = """new FileWriter("out/points.csv");
        System.out.print(new Scanner(new File("in/points.csv")).next());"""
    assert printed(start(body, files=FILES)) == "1,2"


def test_writing_is_capped(start):
    body = """var out = new FileOutputStream("big");
        for (int i = 0; i < 40; i++) out.write(new byte[1 << 20]);
        System.out.print(new File("big").length() >> 20);"""
    assert printed(start(body)) == "16"


@pytest.mark.parametrize("format", ["png", "jpeg"])
def test_images_are_read_drawn_and_written(start, format):
    picture = io.BytesIO()
    Image.new("RGB", (4, 3), (128, 128, 128)).save(picture, format)
    body = """var read = javax.imageio.ImageIO.read(new File("photo.jpg"));
        var copy = new java.awt.image.BufferedImage(4, 3, 1);
        var pen = copy.createGraphics();
        pen.drawImage(read, 0, 0, 4, 3, null); pen.drawString("k = 3", 0, 0);
        javax.imageio.ImageIO.write(copy, "png", new File("out.png"));
        System.out.printf("%x", javax.imageio.ImageIO.read(new File("out.png")).getRGB(1, 1));"""
    assert printed(start(body, fallback=picture.getvalue())) == "ff808080"


def test_exit_ends_the_run(start):
    body = "try { System.out.print(1); System.exit(1); } catch (Throwable t) {} for (;;) {}"
    assert printed(start(body)) == "1"


def test_a_crash_is_reported_with_its_line(start):
    failure = start("\nSystem.out.print(args[0]);").failure
    assert (failure.what, failure.frames[0].line) == ("ArrayIndexOutOfBoundsException", 2)


def test_windows_do_nothing(start):
    body = """SwingUtilities.invokeLater(() -> {
        JFrame frame = new JFrame("k-Means");
        Main panel = new Main();
        panel.setBorder(BorderFactory.createEmptyBorder());
        frame.getContentPane().setLayout(new java.awt.BorderLayout(1, 1));
        frame.add(panel); frame.setVisible(true);
        ((Runnable) panel::repaint).run();
        panel.getGraphics().fillOval(0, 0, 9, 9);
        JOptionPane.showMessageDialog(frame, "done");
        System.out.print(panel.getWidth()); });"""
    members = """JButton next = new JButton("Next");
        protected void paintComponent(java.awt.Graphics g) { super.paintComponent(g); }"""
    assert printed(start(body, members, base="JPanel")) == "600"


def test_a_program_goes_on_in_its_threads(start):
    members = """public void run() {
        try { for (int i = 0; i < 3; i++) { Thread.sleep(20_000); System.out.print(i); } }
        catch (InterruptedException e) {} }"""
    body = "java.util.concurrent.Executors.newCachedThreadPool().execute(new Main());"
    assert printed(start(body, members, base="Thread")) == "012"
