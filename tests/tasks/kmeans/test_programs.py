"""Whole programs, in the designs that students hand in. All data here is invented."""

import numpy as np
import pytest

from kmeans_kit.checking import check_submission
from kmeans_kit.exercise import Exercise, Start
from kmeans_kit.intake import read_submission
from kmeans_kit.records import Source, Submission
from kmeans_kit.tasks.kmeans.programs.answers import likely_arguments

PROGRAM = """import java.io.*;
import java.util.*;
public class KMeans {
    public static void main(String[] args) throws Exception {
        List<double[]> p = new ArrayList<>();
        Scanner keys = new Scanner(System.in);
        int k = 3;
        /*read*/
        /*again*/ {
        double[][] c = new double[k][];
        for (int j = 0; j < k; j++) c[j] = p.get(new Random().nextInt(p.size())).clone();
        int d = c[0].length;
        int[] label = new int[p.size()];
        Arrays.fill(label, -1);
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int i = 0; i < p.size(); i++) {
                int best = 0;
                double least = Double.MAX_VALUE;
                for (int j = 0; j < k; j++) {
                    double sum = 0;
                    for (int a = 0; a < d; a++) sum += Math.pow(p.get(i)[a] - c[j][a], 2);
                    if (sum < least) { least = sum; best = j; }
                }
                changed |= label[i] != best;
                label[i] = best;
            }
            for (int j = 0; j < k; j++) {
                double[] total = new double[d];
                int size = 0;
                for (int i = 0; i < p.size(); i++) {
                    if (label[i] != j) continue;
                    size++;
                    for (int a = 0; a < d; a++) total[a] += p.get(i)[a];
                }
                if (size == 0) continue;
                for (int a = 0; a < d; a++) c[j][a] = total[a] / size;
            }
        }
        /*print*/
        }
    }
}"""
RANDOM = "for (int i = 0; i < 40; i++) p.add(new double[] {Math.random(), Math.random()});"


def table(path, separator=",", skip=""):
    return f"""BufferedReader in = new BufferedReader(new FileReader({path})); {skip}
        for (String line; (line = in.readLine()) != null; ) {{
            String[] cells = line.split("{separator}");
            p.add(new double[] {{Double.parseDouble(cells[0]), Double.parseDouble(cells[1])}});
        }}""".replace("\n", " ")


READS = {
    "random": RANDOM,
    "in-source": "for (int i = 0; i < 20; i++) p.add(new double[] {i * i % 23, i * 7 % 31});",
    "typed-k": f"k = keys.nextInt(); {RANDOM}",
    "absolute-path": table(r'"C:\\Users\\me\\points.csv"'),
    "semicolons-and-header": table('"daten.csv"', ";", "in.readLine();"),
    "arguments": "k = Integer.parseInt(args[1]);" + table("args[0]", " "),
    "typed-file": "String name = keys.next(); k = keys.nextInt();" + table("name"),
    "counts-first": """Scanner in = new Scanner(new File("input")); int n = in.nextInt();
        for (in.nextInt(); n > 0; n--) p.add(new double[] {in.nextDouble(), in.nextDouble()});""",
    "image": """var image = javax.imageio.ImageIO.read(new File("cat.jpg"));
        for (int rgb : image.getRGB(0, 0, 8, 8, null, 0, 8))
            p.add(new double[] {rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255});""",
    "menu": f"""System.out.println("1) DBSCAN\\n2) Ward\\n3) Quit\\n4) k-Means");
        if (keys.nextInt() != 4) return;
        System.out.print("How many clusters? ");
        k = keys.nextInt(); {RANDOM}""",
    "silent-menu": f"if (keys.nextInt() != 2) return; {RANDOM}",
    "parsed-later": "String[] all = {args[0]}; k = Integer.parseInt(all[0]);" + RANDOM,
    "netbeans-window": f"""for (var each : javax.swing.UIManager.getInstalledLookAndFeels())
        if (each.getName().equals("Nimbus")) break;
        var layout = new javax.swing.GroupLayout(new javax.swing.JPanel());
        layout.createParallelGroup(javax.swing.GroupLayout.Alignment.LEADING).addGap(9);
        {RANDOM}""",
    "catches-what-it-cannot-read": "try {"
    + table('"shop.csv"').replace("Double.parseDouble", "Integer.parseInt").replace("[1]", "[21]")
    + "} catch (Exception e) { e.printStackTrace(); return; }",
    "typed-points": """System.out.print("Number of points: ");
        int n = keys.nextInt();
        System.out.println("Enter x and y of each:");
        while (n-- > 0) p.add(new double[] {keys.nextDouble(), keys.nextDouble()});""",
    "piped-in": """while (keys.hasNextLine()) { String[] cells = keys.nextLine().split(",");
        p.add(new double[] {Double.parseDouble(cells[0]), Double.parseDouble(cells[1])}); }""",
    "asks-until-it-is-a-number": f"""while (true)
        try {{ k = Integer.parseInt(keys.nextLine()); break; }} catch (Exception again) {{ }}
        {RANDOM}""",
    "whole-numbers-far-right": table('"shop.csv"', r"\\|", "in.readLine();")
    .replace("Double.parseDouble", "Integer.parseInt")
    .replace("cells[0]", "cells[19]"),
    "fixed-size": """Scanner in = new Scanner(new File("points.txt"));
        for (int i = 0; i < 210; i++) p.add(new double[] {in.nextDouble(), in.nextDouble()});""",
    "scaled-in-place": RANDOM + "for (double[] row : p) row[0] = (row[0] - 0.5) / 0.3;",
}


def program(read=RANDOM, *changes):
    text = PROGRAM.replace("/*read*/", read)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return {"KMeans.java": text}


def having(result, status):
    return {check.name for check in result.checks if check.status == status}


def notes(result):
    return " ".join(note.say("en") for note in result.notes)


@pytest.mark.parametrize("design", READS)
def test_a_right_program_passes_and_a_wrong_mean_does_not(check, design):
    right = check(program(READS[design]))
    assert right.verdict == "passed"
    assert having(right, "passed") >= {"assignment", "update", "stopping"}
    assert "limit" in having(right, "not-judged")
    assert "java KMeans" in notes(right)
    wrong = check(program(READS[design], "total[a] / size", "total[a] / (size + 1)"))
    assert having(wrong, "failed") == {"update"}


@pytest.mark.parametrize(
    "changes",
    [
        ("/*again*/", "for (int again = 0; again < 5; again++)"),
        ("/*again*/", "for (k = 1; k < 6; k++)"),
        ("/*print*/", 'new FileWriter("out.txt").append("done").close(); System.exit(1);'),
        ("/*print*/", "System.out.println(c[k][0]);"),
        ("/*print*/", "for (double[] centre : c) centre[0] = Math.round(centre[0]);"),
        ("if (size == 0) continue;", "if (size == 0) { c[j][0] = 2 * Math.random(); continue; }"),
        ("{Math.random(), Math.random()}", "{Math.random(), Math.random(), i % 3}",
         "d = c[0].length", "d = 2"),
        ("boolean changed = true; changed; ", "int round = 0; round < 1000; round++",
         "changed = false;", "boolean changed = false;"),
    ],
    ids=["restarts", "elbow", "exit", "crash-in-printing", "rounded-for-printing", "own-range",
         "true-classes", "fixed-rounds"],
)  # fmt: skip
def test_what_surrounds_a_right_run_is_no_mistake(check, changes):
    assert check(program(RANDOM, *changes)).verdict == "passed"


@pytest.mark.parametrize(
    ("old", "new", "failed"),
    [
        ("Math.pow(p.get(i)[a] - c[j][a], 2)", "Math.abs(p.get(i)[a] - c[j][a])", "assignment"),
        ("a < d; a++) sum", "a < 1; a++) sum", "assignment"),
        ("changed |= label", "changed = label", "stopping"),
        ("changed = false;", "", "stopping"),
        ("if (size == 0) continue;", "", "empty-cluster"),
    ],
    ids=["manhattan", "only-x", "early", "endless", "nan"],
)
def test_a_mistake_costs_its_own_check(check, old, new, failed):
    result = check(program(READS["absolute-path"], old, new))
    assert (result.verdict, having(result, "failed")) == ("failed", {failed})


START = "for (int j = 0; j < k; j++) c[j] = p.get(new Random().nextInt(p.size())).clone();"
GAP = "Math.pow(p.get(i)[a] - c[j][a], 2)"
EACH_PAIR = "for (double[] q : p) for (double[] z : c) Math.hypot(q[0] - z[0], q[1] - z[1]);"
ONLINE_START = """for (double[] q : p) {
    double[] w = c[0];
    for (double[] z : c)
        if (Math.hypot(q[0] - z[0], q[1] - z[1]) < Math.hypot(q[0] - w[0], q[1] - w[1])) w = z;
    for (int a = 0; a < 2; a++) w[a] = (w[a] + q[a]) / 2;
}"""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (START, START + ONLINE_START),
        ("/*print*/", f"for (double[] z : c) z[0] = Math.round(z[0] * 10) / 10.0;\n{EACH_PAIR}"),
        (GAP, "Math.pow((float) p.get(i)[a] - (float) c[j][a], 2)"),
    ],
    ids=["start-found-point-by-point", "report-on-rounded-centres", "cast-to-float"],
)
def test_other_distances_are_not_taken_for_rounds(check, old, new):
    assert check(program(RANDOM, old, new)).verdict == "passed"


def test_a_program_that_waits_between_rounds_is_seen_to_its_end(check):
    waits = 'changed = false; System.out.println("Press Enter"); keys.nextLine();'
    assert check(program(RANDOM, "changed = false;", waits)).verdict == "passed"


def test_a_program_that_always_crashes_fails_without_a_score(check):
    slip = ("label[i] = best;", "label[i + p.size()] = best;")
    result = check(program(RANDOM, *slip))
    assert (result.verdict, result.score, result.mistakes[0].id) == ("failed", None, "exception")
    on_invented_data = check(program(READS["absolute-path"], *slip))
    assert on_invented_data.verdict == "needs-review"


def test_a_metric_that_a_guess_may_have_chosen_is_no_mistake(check):
    gap = f"(mode == 7 ? {GAP} : Math.abs(p.get(i)[a] - c[j][a]))"
    assert check(program(f"int mode = keys.nextInt(); {RANDOM}", GAP, gap)).mistakes == ()


def test_a_step_that_a_guessed_setting_changes_is_no_mistake(check):
    read = f"int damping = keys.nextInt(); {RANDOM}"
    result = check(program(read, "total[a] / size", "total[a] / (size + damping - 1)"))
    assert (result.verdict, result.mistakes) == ("needs-review", ())


@pytest.mark.parametrize(
    "slip",
    [("/*print*/", "System.out.println(centers);"), ("changed = false;", "changed = false")],
    ids=["after-the-run", "semicolon"],
)
def test_a_main_that_does_not_compile_is_judged_as_far_as_it_gets(check, slip):
    right = check(program(RANDOM, *slip))
    assert (right.verdict, right.score) == ("failed", 0.95)
    assert check(program(RANDOM, *slip, "/ size", "/ (size + 1)")).score < 0.9


def test_a_statement_in_the_loop_that_does_not_compile_gets_no_other_charge(check):
    result = check(program(RANDOM, "size++;", "sise++;"))
    assert (result.verdict, [each.id for each in result.mistakes]) == ("failed", ["compile-error"])
    assert result.score is None or result.score < 0.9
    assert "Linkage" not in str(result)


def test_another_version_is_not_marked_in_place_of_the_k_means_class(check):
    [other] = program("KMeans unused;" + RANDOM, "class KMeans", "class Variant").values()
    result = check({"Variant.java": other, "KMeans.java": "class KMeans { void cluster() { } }"})
    assert result.verdict == "needs-review"
    assert "not the one in KMeans.java" in result.review_reason.say("en")


FORM = """public static void main(String[] args) {
    var clusters = new javax.swing.JTextField(5);
    new javax.swing.JButton("Quit").addActionListener(event -> System.exit(0));
    var start = new javax.swing.JButton("Start");
    start.addActionListener(event -> {
        if (event.getSource() != start) return;
        int k = Integer.parseInt(clusters.getText());
        go(k);
    });
}
static void go(int asked) {"""
IN_A_FORM = ("public static void main(String[] args) throws Exception {", FORM)


def test_a_form_is_filled_in_and_its_button_clicked(check):
    read = f"k = asked; {RANDOM}"
    right = check(program(read, *IN_A_FORM))
    assert "clicked: no. 2" in notes(right)
    assert right.verdict == "passed"
    wrong = check(program(read, *IN_A_FORM, "/ size", "/ (size + 1)"))
    assert having(wrong, "failed") == {"update"}


def test_a_button_that_does_one_round_is_not_blamed_for_stopping(check):
    one_round = ("changed |= label[i] != best;", "")
    assert check(program(RANDOM, *IN_A_FORM, *one_round)).verdict == "needs-review"


def test_a_crash_for_want_of_a_fifth_name_is_not_blamed_on_an_empty_cluster(check):
    naming = 'System.out.println("a b c d".split(" ")[j]); int size = 0;'
    assert check(program(READS["typed-file"], "int size = 0;", naming)).verdict == "passed"


def rows(separator):
    points = np.random.default_rng(1).normal(size=(30, 2))
    return "".join(f"{x:.4f}{separator}{y:.4f}\n" for x, y in points)


def test_a_file_that_was_handed_in_is_found_by_its_base_name(worker, tmp_path):
    [source] = program(table('"/home/me/Messwerte.TXT"', "#")).values()
    (tmp_path / "KMeans.java").write_text(source)
    (tmp_path / "messwerte.txt").write_text(rows("#") + "\n\n", newline="\r\n")
    (tmp_path / "notes.txt").write_text("Only prose.\n")
    submission = read_submission(tmp_path)
    assert [file.path for file in submission.data] == ["messwerte.txt"]
    result = check_submission(submission, Exercise(), worker)
    assert result.verdict == "passed"
    assert "It read `messwerte.txt`." in notes(result)


def test_a_long_file_is_shortened_together_with_its_count(worker):
    [source] = program(READS["counts-first"]).values()
    data = Source("input", "300 2\n" + 10 * rows(" "))
    submission = Submission((Source("KMeans.java", source),), data=(data,))
    result = check_submission(submission, Exercise(), worker)
    assert result.verdict == "passed"
    assert "points: 75," in notes(result)


def test_the_teacher_says_what_the_kit_cannot_guess(check):
    read = 'if (!keys.next().equals("los")) return;' + table('"a.dat"', "#")
    unaided = check(program(read))
    assert unaided.verdict == "needs-review"
    assert "java KMeans" in unaided.review_reason.say("en")
    start = Start(data=(Source("a.dat", rows("#")),), input="los")
    assert check(program(read), start=start).verdict == "passed"


def test_a_guessed_number_that_may_end_the_run_is_not_held_against_it(check):
    read = f"k = keys.nextInt(); double slack = keys.nextInt(); {RANDOM}"
    result = check(program(read, "changed |= label[i] != best", "changed |= least > slack"))
    assert result.verdict == "needs-review"
    assert "guessed numbers" in result.review_reason.say("en")


@pytest.mark.parametrize(
    ("square", "verdict"),
    [
        ("c[j][a] * c[j][a] - 2 * p.get(i)[a] * c[j][a]", "passed"),
        ("Math.abs(p.get(i)[a] * p.get(i)[a] - c[j][a] * c[j][a])", "failed"),
        ("Math.pow(p.get(i)[a] / (1 + a) - c[j][a] / (1 + a), 2)", "passed"),
        ("Math.pow((p.get(i)[a] - c[j][a]) / (1 + a), 2)", "needs-review"),
        (f"(a == 0 ? 0.2 : 3) * {GAP}", "needs-review"),
    ],
    ids=["expanded", "difference-of-squares", "scaled-first", "divided-by-a-spread", "weighted"],
)
def test_an_unusual_distance_fails_only_if_it_is_wrong(check, square, verdict):
    assert check(program(RANDOM, GAP, square)).verdict == verdict


FIXED = (
    "for (int i = 0; i < 90; i++) p.add(new double[] {i % 3 * 40 + i % 7, i % 3 * 9 + i / 9.0});"
)
FIXED_START = (START, "for (int j = 0; j < k; j++) c[j] = p.get(j).clone();")
COUNTED = ("boolean changed = true; changed; ) {", "boolean changed = true; changed; turn++) {",
           "int d =", "int turn = 0, d =")  # fmt: skip


@pytest.mark.parametrize(
    ("changes", "failed"),
    [
        ((), set()),
        (("if (size == 0) continue;", ""), {"empty-cluster"}),
        ((GAP, "Math.abs(p.get(i)[a] - c[j][a])"), {"assignment"}),
        (("changed |= label[i] != best", "changed |= best == 0 && label[i] != 0"), {"stopping"}),
        ((*COUNTED, "; changed; ", "; changed || turn > 20; "), {"stopping"}),
        (("if (label[i] != j) continue;",
          "if (label[i] != j || i > 0 && Arrays.equals(p.get(i), p.get(i - 1))) continue;"),
         {"ties-and-duplicates"}),
    ],
    ids=["right", "nan", "manhattan", "first-cluster-decides", "limit-with-or", "twins-collapse"],
)  # fmt: skip
def test_a_fault_that_fixed_data_hides_is_provoked(check, changes, failed):
    result = check(program(FIXED, *FIXED_START, *changes))
    assert having(result, "failed") == failed
    assert "other points were written" in notes(result)
    assert not having(result, "not-judged") & {"empty-cluster", "ties-and-duplicates"}


def test_what_a_program_derived_from_its_points_is_not_held_against_it(check):
    """The sums come from a copy as text, which no other points are written into."""
    copy = "String[][] t = new String[90][]; for (int i = 0; i < 90; i++) t[i] = {};"
    copy = copy.format('(p.get(i)[0] + " " + p.get(i)[1]).split(" ")')
    parsed = ("total[a] += p.get(i)[a]", "total[a] += Double.parseDouble(t[i][a])")
    result = check(program(FIXED + copy, *FIXED_START, *parsed))
    assert result.verdict == "needs-review"
    assert "Every step was right on the program's own data" in result.review_reason.say("en")


@pytest.mark.parametrize(
    "index",
    [
        "1 + new Random().nextInt(p.size())",
        "new Random().nextInt(p.size()) - 1",
        "(int) Math.round(Math.random() * p.size())",
    ],
)
def test_a_start_index_that_seldom_overruns_is_found(check, index):
    many = RANDOM.replace("40", "400")
    result = check(program(many, "new Random().nextInt(p.size())", index))
    assert [mistake.id for mistake in result.mistakes] == ["exception"]
    assert having(result, "failed") == {"dimensions"}


def test_a_start_that_overruns_hides_no_wrong_step(check):
    wide = RANDOM.replace("Math.random()}", "Math.random(), Math.random()}").replace("40", "400")
    slips = ("nextInt(p.size())", "nextInt(p.size()) + 1", "total[a] / size", "total[a] / 200")
    assert having(check(program(wide, *slips)), "failed") == {"update", "dimensions"}


def test_points_that_are_no_numbers_give_no_run(check):
    result = check(program(RANDOM + "p.get(7)[1] = 1 / 0.0;"))
    assert result.verdict == "needs-review"


SINGLE_VARIABLES = """public class KMeans {
    public static void main(String[] args) {
        double[] x = {1, 1.5, 3, 5, 3.5, 4.5, 3.5, 8, 7.25}, y = {1, 2, 4, 7, 5, 5, 4.5, 6, 0.5};
        double x1 = x[0], y1 = y[0], x2 = x[1], y2 = y[1], before;
        do {
            double[] one = new double[3], two = new double[3];
            for (int i = 0; i < x.length; i++) {
                boolean first = Math.hypot(x[i] - x1, y[i] - y1) < Math.hypot(x[i] - x2, y[i] - y2);
                double[] sums = first ? one : two;
                sums[0] += x[i]; sums[1] += y[i]; sums[2]++;
            }
            before = x1 + y1 + x2 + y2;
            x1 = one[0] / one[2]; y1 = one[1] / one[2]; x2 = two[0] / two[2]; y2 = two[1] / two[2];
        } while (before != x1 + y1 + x2 + y2);
    }
}"""


def test_centres_in_single_variables_are_read_from_the_distances(check):
    assert check({"KMeans.java": SINGLE_VARIABLES}).verdict == "passed"
    wrong = check({"KMeans.java": SINGLE_VARIABLES.replace("two[1] / two[2]", "two[1] / 9")})
    assert having(wrong, "failed") == {"update"}


def test_centres_that_move_after_each_point_are_a_mistake(check):
    nudge = "for (int a = 0; a < d; a++) c[best][a] = (c[best][a] + p.get(i)[a]) / 2;"
    one_pass = ("label[i] = best;", nudge, "changed |= label[i] != best;", "")
    result = check(program(RANDOM, *one_pass))
    assert [mistake.id for mistake in result.mistakes] == ["online-update"]
    assert "assignment" in having(result, "passed")


@pytest.mark.parametrize(("top", "verdict"), [(30, "failed"), (3000, "passed")])
def test_centres_may_be_whole_numbers_only_on_a_fine_grid(check, top, verdict):
    whole = RANDOM.replace("Math.random()", f"new Random().nextInt({top})")
    start = "for (int j = 0; j < k; j++) c[j] = new int[] {(int) p.get(j)[0], (int) p.get(j)[1]};"
    centres = ("double[][] c = new double[k][]", "int[][] c = new int[k][]", START, start)
    result = check(program(whole, *centres, "total[a] / size", "(int) total[a] / size"))
    assert result.verdict == verdict


def test_a_crash_on_a_cluster_of_one_point_is_an_edge(check):
    second = "if (size == 0) continue; total[Math.min(size - 2, 0)] += 0;"
    result = check(program(FIXED, *FIXED_START, "if (size == 0) continue;", second))
    assert having(result, "passed") >= {"assignment", "update", "stopping"}
    assert "dimensions" in having(result, "failed")


def test_restarts_that_are_each_measured_before_their_loop_are_told_apart(check):
    shared = "static double gap(double a, double b) { return Math.pow(a - b, 2); }"
    before = (
        "for (double[] q : p) for (double[] z : c) for (int a = 0; a < 2; a++) gap(q[a], z[a]);"
    )
    changes = ("/*again*/", "for (int again = 0; again < 2; again++)", START, START + before)
    files = program(
        RANDOM, *changes, GAP, "gap(p.get(i)[a], c[j][a])", "KMeans {", "KMeans {" + shared
    )
    assert check(files).verdict == "passed"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("Double.parseDouble(a[2]); Integer.parseInt(a[1]);", ("file1.txt", "3", "0.000001")),
        ("int maxIter = Integer.parseInt(a[0]); int k = Integer.parseInt(a[1]);", ("100", "3")),
        ('String mode = a[0]; switch (mode) { case "dbscan": case "kmeans": }', ("kmeans",)),
        ('a[0].equals("ward"); a[0].equals("kmeans");', ("kmeans",)),
        ('case "-k": k = Integer.parseInt(a[++i]); case "-f": f = a[++i];',
         ("-k", "3", "-f", "file2.txt")),
    ],
)  # fmt: skip
def test_arguments_follow_what_main_does_with_them(body, words):
    main = f"void main(String a[]) {{ {body} }}"
    assert tuple(each.with_k(3) for each in likely_arguments(main, main)[0]) == words


def test_comparing_the_averages_of_coordinates_is_not_taken_for_k_means_on_a_line(check):
    averages = "sum += Math.abs((p.get(i)[0] + p.get(i)[1]) / 2 - (c[j][0] + c[j][1]) / 2);"
    result = check(program(RANDOM, f"for (int a = 0; a < d; a++) sum += {GAP};", averages))
    assert result.verdict != "passed"


def test_centres_that_share_the_points_arrays_cost_no_step(check):
    result = check(program(RANDOM.replace("40", "90"), ".clone()", ""))
    assert having(result, "failed") == {"points-intact"}


def test_a_program_that_gives_up_at_an_empty_cluster_does_not_pass(check):
    result = check(
        program(FIXED, *FIXED_START, "if (size == 0) continue;", "if (size == 0) return;")
    )
    assert result.verdict != "passed"
