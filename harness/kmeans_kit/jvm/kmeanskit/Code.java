package kmeanskit;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A method's instructions, and edits to them.
 *
 * An edit has no branches and leaves the types on the stack as the original would. So all that
 * points into the code stays true and needs only a new offset: jumps, handlers, lines, variables
 * and stack map frames. With three bytes put before the instruction at 4, a jump to 4 still goes
 * to 4, where the edit now starts, and a jump to 6 goes to 9.
 */
final class Code {
    /** A local variable, in scope from `start` up to but not including `end`. */
    record Local(int start, int end, String name, String descriptor, int slot) {}

    final List<Instruction> instructions = new ArrayList<>();
    final List<Local> locals = new ArrayList<>();

    private final ClassFile file;
    private final byte[] original;
    private final int stack;
    private int slots;
    private final ByteBuffer code;
    private final ByteBuffer handlers;
    private final Map<String, ByteBuffer> tables = new HashMap<>();
    private final Bytes prologue = new Bytes();
    private int extraStack;
    /** By old offset: where jumps to that instruction now go, and where it stands itself. */
    private int[] entries, places;

    Code(ClassFile file, byte[] attribute) {
        this.file = file;
        original = attribute;
        ByteBuffer in = ByteBuffer.wrap(attribute);
        stack = in.getChar();
        slots = in.getChar();
        code = take(in, in.getInt());
        handlers = take(in, 8 * in.getChar());
        for (int left = in.getChar(); left > 0; left--) tables.put(file.text(in.getChar()), take(in, in.getInt()));

        int[] lines = new int[code.limit()];
        for (ByteBuffer table = entriesOf("LineNumberTable"); table.hasRemaining(); ) {
            lines[table.getChar()] = table.getChar();
        }
        for (int offset = 0, line = 0; offset < code.limit(); ) {
            Instruction instruction = new Instruction(code, offset);
            instruction.line = line = lines[offset] > 0 ? lines[offset] : line;
            instructions.add(instruction);
            offset += instruction.length;
        }
        for (ByteBuffer table = entriesOf("LocalVariableTable"); table.hasRemaining(); ) {
            int start = table.getChar(), end = start + table.getChar();
            locals.add(new Local(start, end, file.text(table.getChar()), file.text(table.getChar()), table.getChar()));
        }
    }

    /** The code of a new method. */
    static Code of(ClassFile file, int slots, Patch body) {
        Bytes attribute = new Bytes().u2(body.stack).u2(slots).u4(body.bytes.size());
        return new Code(file, attribute.all(body.bytes.toByteArray()).u2(0).u2(0).toByteArray());
    }

    private static ByteBuffer take(ByteBuffer in, int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return ByteBuffer.wrap(bytes);
    }

    private ByteBuffer entriesOf(String table) {
        return tables.containsKey(table) ? tables.get(table).duplicate().position(2) : ByteBuffer.allocate(0);
    }

    /** Runs once when the method is entered. In a constructor, `this` cannot be used yet. */
    void atStart(Patch patch) {
        prologue.all(use(patch));
    }

    /** For a method whose other edits fit, and must not be lost over this one. */
    void atStartIfRoom(Patch patch) {
        atStart(patch);
        if (!fits()) prologue.reset();
    }

    /** Whether the result of this call is thrown away at once. */
    boolean isDiscarded(Instruction call) {
        int next = code.get(call.offset + call.length) & 0xff;
        return next == Op.POP || next == Op.POP2;
    }

    void before(Instruction instruction, Patch patch) {
        instruction.before.all(use(patch));
    }

    /** Not for an instruction that never goes on: `goto`, a switch, a return or `athrow`. */
    void after(Instruction instruction, Patch patch) {
        instruction.after.all(use(patch));
    }

    /** Not for jumps and switches. A `new` can be replaced only by another. */
    void replace(Instruction instruction, Patch patch) {
        instruction.replacement = use(patch);
    }

    /** The first of `count` new slots. Frames do not know them, so their values last only up to the next jump target. */
    int spareSlots(int count) {
        slots += count;
        return slots - count;
    }

    private byte[] use(Patch patch) {
        extraStack = Math.max(extraStack, patch.stack);
        return patch.bytes.toByteArray();
    }

    /** Whether the edited code stays within 64 KB, and each jump within 32 KB. */
    boolean fits() {
        entries = new int[code.limit() + 1];
        places = new int[code.limit()];
        int at = prologue.size();
        for (Instruction each : instructions) {
            entries[each.offset] = at;
            at += each.before.size();
            places[each.offset] = at;
            if (each.isSwitch()) at = (at + 4 & ~3) + each.offset + each.length - each.table();
            else at += each.replacement == null ? each.length : each.replacement.length;
            at += each.after.size();
        }
        entries[code.limit()] = at;
        for (Instruction each : instructions) {
            if (!each.isJump() || each.opcode == Op.GOTO_W) continue;
            int distance = distance(each, each.operand);
            if (distance != (short) distance) return false;
        }
        return at <= Character.MAX_VALUE;
    }

    private int distance(Instruction from, int target) {
        return entries[target] - places[from.offset];
    }

    byte[] write() {
        if (!fits()) return original;
        Bytes body = new Bytes().all(prologue.toByteArray());
        for (Instruction each : instructions) {
            body.all(each.before.toByteArray());
            if (each.replacement != null) body.all(each.replacement);
            else if (each.isSwitch()) writeSwitch(body, each);
            else if (each.opcode == Op.GOTO_W) body.u1(each.opcode).u4(distance(each, each.operand));
            else if (each.isJump()) body.u1(each.opcode).u2(distance(each, each.operand));
            else body.write(code.array(), each.offset, each.length);
            body.all(each.after.toByteArray());
        }
        // What is put before an instruction may leave values for what is put after it.
        Bytes out = new Bytes().u2(stack + 2 * extraStack).u2(slots).u4(body.size()).all(body.toByteArray());
        out.u2(handlers.limit() / 8);
        for (ByteBuffer in = handlers.duplicate(); in.hasRemaining(); ) {
            out.u2(entries[in.getChar()]).u2(entries[in.getChar()]).u2(entries[in.getChar()]).u2(in.getChar());
        }
        file.writeAttributes(out, movedTables());
        return out.toByteArray();
    }

    private void writeSwitch(Bytes out, Instruction from) {
        out.u1(from.opcode);
        while (out.size() % 4 != 0) out.u1(0);
        for (int word = 0, at = from.table(); at < from.offset + from.length; word++, at += 4) {
            // After the default come two bounds and the targets, or a count and pairs of key and target.
            boolean isTarget = word == 0 || word >= 3 && (from.opcode == Op.TABLESWITCH || word % 2 == 1);
            out.u4(isTarget ? distance(from, from.offset + code.getInt(at)) : code.getInt(at));
        }
    }

    /** Other tables hold type annotations, which nothing here reads. */
    private Map<String, byte[]> movedTables() {
        Map<String, byte[]> moved = new HashMap<>();
        for (String name : Arrays.asList("LineNumberTable", "LocalVariableTable", "StackMapTable")) {
            if (!tables.containsKey(name)) continue;
            Bytes out = new Bytes().u2(tables.get(name).getChar(0));
            ByteBuffer in = entriesOf(name);
            if (name.equals("StackMapTable")) moveFrames(in, out);
            while (in.hasRemaining()) {
                int start = in.getChar();
                int newStart = start == 0 ? 0 : entries[start];
                out.u2(newStart);
                if (name.equals("LocalVariableTable")) out.u2(entries[start + in.getChar()] - newStart).u4(in.getInt());
                out.u2(in.getChar());
            }
            moved.put(name, out.toByteArray());
        }
        return moved;
    }

    /** Section 4.7.4. Each frame is written in the form that has two bytes for its distance from the last. */
    private void moveFrames(ByteBuffer in, Bytes out) {
        final int oneOnStack = 247, same = 251, full = 255;
        for (int offset = -1, last = -1; in.hasRemaining(); last = entries[offset]) {
            int kind = in.get() & 0xff;
            offset += 1 + (kind < 128 ? kind % 64 : in.getChar());
            if (kind < 128) kind = kind < 64 ? same : oneOnStack;
            out.u1(kind).u2(entries[offset] - last - 1);
            if (kind != full) {
                moveTypes(in, out, kind == oneOnStack ? 1 : kind - same);
                continue;
            }
            for (int part = 0; part < 2; part++) { // the locals, then the stack
                int count = in.getChar();
                moveTypes(in, out.u2(count), count);
            }
        }
    }

    private void moveTypes(ByteBuffer in, Bytes out, int count) {
        final int object = 7, uninitialised = 8;
        for (; count > 0; count--) {
            int tag = in.get();
            out.u1(tag);
            if (tag == object) out.u2(in.getChar());
            if (tag == uninitialised) out.u2(places[in.getChar()]); // names its `new`
        }
    }
}
