package kmeanskit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Puts calls of Watch into one program's classes, and remembers what each call stands for. */
final class Probes implements Program.Pass {
    private static final String WATCH = "kmeanskit/Watch", CHANCE = "kmeanskit/Chance";
    private static final List<String> GENERATORS = List.of("java/util/Random", CHANCE + "$Generator");
    private static final int ICONST_M1 = 2, FALOAD = 48, DALOAD = 49, DMUL = 107, FDIV = 110, DDIV = 111;
    private static final int I2L = 133, D2F = 144, FCMPL = 149, DCMPG = 152;
    private static final List<String> COMPARING = List.of("compare", "compareTo", "min", "max");
    private static final List<String> KEEPING = List.of("add", "put", "set");

    /** A line, a subtraction, or the start of a loop's body. Becomes traces.Site. */
    static final class Site {
        String file, method;
        int line;
        /** Tells methods of one name apart. */
        int methodNumber;
        Loops.Loop loop;
        /** If the line compares numbers: the next line that stores a whole number or an object. */
        int thenStores;
        boolean divides;
        /** A subtraction whose result is the second factor of a product. */
        boolean isFactor;
        long lastReached, turns, visit;
        /** The different numbers that the line has read in this visit. */
        final List<Double> read = new ArrayList<>();
        int count;
    }

    /** A static field, a parameter or a local variable, and the last object that was stored in it. */
    static final class Root {
        String owner, name;
        Object value;
        int changes;
    }

    final Program program;
    final boolean pairsReads;
    /** Replaced as they grow, since one thread may load a class while another runs. */
    volatile Site[] sites = new Site[256];
    volatile Root[] roots = new Root[0];
    volatile int siteCount;
    private final Map<String, Integer> rootNumbers = new LinkedHashMap<>();
    private int methodCount;

    private ClassFile file;
    private String path;
    private ClassFile.Member method;

    Probes(Program program, boolean pairsReads) {
        this.pairsReads = pairsReads;
        this.program = program;
    }

    @Override
    public void edit(ClassFile classFile, String sourcePath) {
        file = classFile;
        path = sourcePath;
        for (ClassFile.Member each : file.methods) {
            if (each.code == null || each.name.startsWith("kit$")) continue;
            method = each;
            methodCount++;
            editStart();
            editBody();
        }
    }

    private void editStart() {
        Patch patch = new Patch(file).call(WATCH, "enter", "()V");
        for (Code.Local local : method.code.locals) {
            boolean unmade = local.slot() == 0 && method.name.equals("<init>");
            if (local.start() > 0 || unmade || !holdsData(local.descriptor())) continue;
            String owner = local.name().equals("this") ? file.name : ownerOfLocals(); // one for all methods
            hold(patch.local(Op.ALOAD, local.slot()), owner, local.name());
        }
        method.code.atStart(patch);
        if (method.name.equals("<init>")) holdWhenMade();
    }

    /** A constructor can use `this` after the first constructor call that belongs to no `new`. */
    private void holdWhenMade() {
        int unmade = 1;
        for (Instruction each : method.code.instructions) {
            if (each.opcode == Op.NEW) unmade++;
            if (each.opcode != Op.INVOKESPECIAL || !file.reference(each.operand).name().equals("<init>")) continue;
            if (--unmade > 0) continue;
            method.code.after(each, hold(new Patch(file).local(Op.ALOAD, 0), file.name, "this"));
            return;
        }
    }

    private void editBody() {
        Code code = method.code;
        List<Site> comparing = new ArrayList<>();
        Instruction previous = null;
        int line = -1;
        for (Instruction each : code.instructions) {
            // The guard's counter shares the first line, and a loop that opens the method jumps back past it.
            if (previous == null || previous.offset == 0 && previous.opcode == Op.INVOKESTATIC || each.line != previous.line) {
                line = addSite(each.line);
                if (pairsReads) addSite(each.line); // for the pairs that it reads
                code.before(each, new Patch(file).push(line).call(WATCH, "line", "(I)V"));
            }
            ClassFile.Reference member = each.usesMember() ? file.reference(each.operand) : null;
            if (keepsChoice(each, member)) {
                for (Site site : comparing) site.thenStores = each.line;
                comparing.clear();
            } else if (compares(each, member)) {
                sites[line].thenStores = each.line;
                comparing.add(sites[line]);
            }
            if (member != null && member.owner().equals("kmeanskit/Meter") && member.name().equals("loop")) {
                watchLoop(each, previous);
            }
            if (pairsReads) watchRead(each, member, line);
            else watchSubtraction(each, previous, member);
            if (member != null && GENERATORS.contains(member.owner())) watchDraw(each, member);
            if (each.opcode == DDIV || each.opcode == FDIV) sites[line].divides = true;
            watchNumber(each, member, line);
            watchObject(each, member);
            previous = each;
        }
    }

    private static boolean compares(Instruction instruction, ClassFile.Reference member) {
        if (member != null) return member.owner().startsWith("java/") && COMPARING.contains(member.name());
        return instruction.opcode >= FCMPL && instruction.opcode <= DCMPG;
    }

    private static boolean keepsChoice(Instruction instruction, ClassFile.Reference member) {
        int opcode = instruction.opcode;
        if (opcode == Op.PUTFIELD) return !"DFZ".contains(member.descriptor());
        if (member != null) return KEEPING.contains(member.name());
        return opcode == Op.ISTORE || opcode == Op.ASTORE || opcode == Op.IASTORE || opcode == Op.AASTORE;
    }

    /** The instruction before a loop's counter pushes the loop's number. */
    private void watchLoop(Instruction counter, Instruction push) {
        int number = push.opcode < Op.BIPUSH ? push.opcode - ICONST_M1 - 1 : push.operand;
        if (push.opcode > Op.SIPUSH || number < 0 || number >= program.loops.all.size()) return;
        Loops.Loop loop = program.loops.all.get(number);
        int site = addSite(loop.firstLine());
        sites[site].loop = loop;
        method.code.after(counter, new Patch(file).push(site).call(WATCH, "turn", "(I)V"));
    }

    private void watchSubtraction(Instruction each, Instruction previous, ClassFile.Reference member) {
        if (each.opcode >= Op.ISUB && each.opcode <= Op.DSUB) {
            if (previous.opcode <= Op.LDC_W) return; // a constant, as in `length - 1`
            char type = "IJFD".charAt(each.opcode - Op.ISUB);
            int site = addSite(each.line);
            sites[site].isFactor = isMultipliedNext(each);
            Patch patch = new Patch(file).push(site);
            method.code.replace(each, patch.call(WATCH, "minus", "(" + type + type + "I)" + type));
        } else if (member != null && member.name().startsWith("distance") && each.opcode == Op.INVOKEVIRTUAL
                && member.descriptor().equals("(Ljava/awt/geom/Point2D;)D")) {
            Patch patch = new Patch(file).op(Op.DUP2).push(addSite(each.line));
            method.code.before(each, patch.call(WATCH, "between", "(Ljava/lang/Object;Ljava/lang/Object;I)V"));
        }
    }

    /** At once, or after a cast or `Math.abs`. */
    private boolean isMultipliedNext(Instruction subtraction) {
        return method.code.instructions.stream().dropWhile(each -> each.offset <= subtraction.offset)
            .filter(each -> each.opcode != Op.INVOKESTATIC && (each.opcode < I2L || each.opcode > D2F))
            .limit(1).anyMatch(each -> each.opcode >= Op.IMUL && each.opcode <= DMUL);
    }

    /** From an array, a field or a getter. */
    private void watchRead(Instruction each, ClassFile.Reference member, int line) {
        String type = switch (each.opcode) {
            case DALOAD -> "D";
            case FALOAD -> "F";
            case Op.GETFIELD, Op.INVOKEVIRTUAL -> member.descriptor().replace("()", "");
            default -> "";
        };
        if (!type.equals("D") && !type.equals("F")) return;
        method.code.after(each, new Patch(file).push(line).call(WATCH, "read", "(" + type + "I)" + type));
    }

    private void watchDraw(Instruction call, ClassFile.Reference member) {
        String drawing = member.name() + member.descriptor();
        if (drawing.equals("nextInt(I)I")) {
            method.code.before(call, new Patch(file).op(Op.DUP_X1)); // keeps the bound
            method.code.after(call, new Patch(file).call(CHANCE, "drawn", "(II)I"));
        } else if (drawing.equals("nextDouble()D")) {
            method.code.after(call, new Patch(file).call(CHANCE, "drawn", "(D)D"));
        }
    }

    /** Quotients count as stored, since a mean may reach its place through a variable or a list. */
    private void watchNumber(Instruction each, ClassFile.Reference member, int line) {
        String type = switch (each.opcode) {
            case Op.DASTORE, DDIV -> "D";
            case Op.FASTORE, FDIV -> "F";
            case Op.PUTFIELD -> member.descriptor();
            default -> "";
        };
        if (!type.equals("D") && !type.equals("F")) return;
        Patch patch = new Patch(file).push(line).call(WATCH, "store", "(" + type + "I)" + type);
        if (each.opcode == DDIV || each.opcode == FDIV) method.code.after(each, patch);
        else method.code.before(each, patch);
    }

    private void watchObject(Instruction each, ClassFile.Reference member) {
        if (each.opcode == Op.PUTSTATIC && holdsData(member.descriptor()) && !member.name().contains("$")) {
            method.code.before(each, hold(new Patch(file).op(Op.DUP), member.owner(), member.name()));
        }
        if (each.opcode != Op.ASTORE) return;
        for (Code.Local local : method.code.locals) {
            boolean inScope = local.start() <= each.offset + each.length && each.offset < local.end();
            if (local.slot() == each.operand && inScope && holdsData(local.descriptor())) {
                method.code.before(each, hold(new Patch(file).op(Op.DUP), ownerOfLocals(), local.name()));
                return;
            }
        }
    }

    private static boolean holdsData(String descriptor) {
        return descriptor.length() > 1 && !descriptor.equals("Ljava/lang/String;");
    }

    private String ownerOfLocals() {
        return method.name + "#" + methodCount;
    }

    /** Hands the object on top of the stack to Watch. */
    private Patch hold(Patch patch, String owner, String name) {
        String key = owner + " " + name;
        if (!rootNumbers.containsKey(key)) {
            Root[] more = Arrays.copyOf(roots, roots.length + 1);
            Root root = more[roots.length] = new Root();
            root.owner = owner;
            root.name = name;
            rootNumbers.put(key, roots.length);
            roots = more;
        }
        return patch.push(rootNumbers.get(key)).call(WATCH, "hold", "(Ljava/lang/Object;I)V");
    }

    private int addSite(int line) {
        Site site = new Site();
        site.file = path;
        site.line = line;
        site.method = method.name.startsWith("lambda$") ? method.name.split("\\$")[1] : method.name;
        site.methodNumber = methodCount;
        if (siteCount == sites.length) sites = Arrays.copyOf(sites, 2 * siteCount);
        sites[siteCount] = site;
        return siteCount++;
    }
}
