package kmeanskit;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A class file (JVM specification, chapter 4), opened for reading and for editing its code. */
final class ClassFile {
    static final int UTF8 = 1, INTEGER = 3, LONG = 5, DOUBLE = 6, CLASS = 7, STRING = 8, FIELD = 9, METHOD = 10,
        INTERFACE_METHOD = 11, NAME_AND_TYPE = 12, HANDLE = 15, CALL_SITE = 18;
    static final int SYNTHETIC = 0x1000;
    private static final int[] SIZE_BY_TAG = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    /** An entry of the constant pool. Most hold one or two indices of other entries. */
    static final class Constant {
        int tag;
        String text;
        ByteBuffer data;

        int index(int which) {
            return data.getChar(2 * which);
        }
    }

    /** A field or method as an instruction names it. */
    record Reference(String owner, String name, String descriptor) {
        boolean isMethod() {
            return descriptor.startsWith("(");
        }

        boolean isConstructor() {
            return name.equals("<init>");
        }

        /** The descriptor of each, such as `I` or `[Ljava/lang/String;`. */
        List<String> parameters() {
            List<String> types = new ArrayList<>();
            for (int start = 1, end; isMethod() && descriptor.charAt(start) != ')'; start = end + 1) {
                end = start;
                while (descriptor.charAt(end) == '[') end++;
                if (descriptor.charAt(end) == 'L') end = descriptor.indexOf(';', end);
                types.add(descriptor.substring(start, end + 1));
            }
            return types;
        }

        String result() {
            return descriptor.substring(descriptor.indexOf(')') + 1);
        }
    }

    /** A field or method that this class declares. */
    static final class Member {
        int flags;
        String name;
        String descriptor;
        /** Null for fields and for abstract and native methods. */
        Code code;
        final Map<String, byte[]> attributes = new HashMap<>();

        boolean isStatic() {
            return Modifier.isStatic(flags);
        }
    }

    final List<Constant> pool = new ArrayList<>();
    final int flags;
    /** With slashes, as all class names here. */
    final String name;
    String superclass;
    final List<String> interfaces = new ArrayList<>();
    final List<Member> fields = new ArrayList<>();
    final List<Member> methods = new ArrayList<>();
    final Map<String, byte[]> attributes = new HashMap<>();

    private final byte[] header;
    private final int thisClass;
    private final Map<String, Integer> added = new HashMap<>();

    ClassFile(byte[] bytes) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        header = in.readNBytes(8);
        int count = in.readUnsignedShort();
        pool.add(new Constant());
        while (pool.size() < count) {
            Constant constant = new Constant();
            constant.tag = in.readUnsignedByte();
            if (constant.tag == UTF8) constant.text = in.readUTF();
            else constant.data = ByteBuffer.wrap(in.readNBytes(SIZE_BY_TAG[constant.tag]));
            if (constant.tag == UTF8) added.put(constant.text, pool.size());
            pool.add(constant);
            if (constant.tag == LONG || constant.tag == DOUBLE) pool.add(new Constant());
        }
        flags = in.readChar();
        thisClass = in.readChar();
        name = className(thisClass);
        superclass = className(in.readChar());
        for (int left = in.readChar(); left > 0; left--) interfaces.add(className(in.readChar()));
        for (int left = in.readChar(); left > 0; left--) fields.add(readMember(in));
        for (int left = in.readChar(); left > 0; left--) methods.add(readMember(in));
        readAttributes(in, attributes);
    }

    private Member readMember(DataInputStream in) throws IOException {
        Member member = new Member();
        member.flags = in.readChar();
        member.name = text(in.readChar());
        member.descriptor = text(in.readChar());
        readAttributes(in, member.attributes);
        if (member.attributes.containsKey("Code")) member.code = new Code(this, member.attributes.get("Code"));
        return member;
    }

    private void readAttributes(DataInputStream in, Map<String, byte[]> into) throws IOException {
        for (int left = in.readChar(); left > 0; left--) into.put(text(in.readChar()), in.readNBytes(in.readInt()));
    }

    boolean isInterface() {
        return Modifier.isInterface(flags);
    }

    /** How a class constant spells the type that has this descriptor. */
    static String nameOf(String descriptor) {
        return descriptor.startsWith("L") ? descriptor.substring(1, descriptor.length() - 1) : descriptor;
    }

    /** The classes of java.* and javax.* that are named, on their own or in a descriptor. */
    Set<String> jdkTypes() {
        Set<String> types = new HashSet<>();
        for (Constant constant : pool) {
            if (constant.tag == CLASS) types.add(text(constant.index(0)));
            String text = constant.tag == UTF8 ? constant.text : "";
            for (int start = text.indexOf("Ljava"), end; start >= 0; start = text.indexOf("Ljava", end)) {
                end = text.indexOf(';', start);
                if (end < 0) break;
                types.add(text.substring(start + 1, end));
            }
        }
        return types;
    }

    /** Puts one class in another's place throughout. */
    void rename(String from, String to) {
        String old = "L" + from + ";", fresh = "L" + to + ";";
        for (Constant constant : new ArrayList<>(pool)) {
            if (constant.tag == UTF8) constant.text = constant.text.replace(old, fresh);
            if (constant.tag == CLASS && text(constant.index(0)).equals(from)) constant.data.putChar(0, (char) addText(to));
        }
        for (Member field : fields) field.descriptor = field.descriptor.replace(old, fresh);
        for (Member method : methods) method.descriptor = method.descriptor.replace(old, fresh);
        if (superclass.equals(from)) superclass = to;
    }

    String text(int index) {
        return pool.get(index).text;
    }

    String className(int index) {
        return index == 0 ? "java/lang/Object" : text(pool.get(index).index(0));
    }

    Reference reference(int index) {
        Constant use = pool.get(index);
        Constant member = pool.get(use.index(1));
        return new Reference(className(use.index(0)), text(member.index(0)), text(member.index(1)));
    }

    int addText(String text) {
        Integer known = added.get(text);
        if (known != null && text.equals(text(known))) return known;
        Constant constant = new Constant();
        constant.tag = UTF8;
        constant.text = text;
        added.put(text, pool.size());
        pool.add(constant);
        return pool.size() - 1;
    }

    int addClass(String className) {
        return add(CLASS, addText(className));
    }

    int addReference(int tag, String owner, String member, String descriptor) {
        return add(tag, addClass(owner), add(NAME_AND_TYPE, addText(member), addText(descriptor)));
    }

    /** The index of a constant that points at others. Asking twice adds it once. */
    int add(int tag, int... indices) {
        Bytes data = new Bytes();
        StringBuilder key = new StringBuilder("\0").append(tag);
        for (int index : indices) {
            data.u2(index);
            key.append(' ').append(index);
        }
        Integer known = added.get(key.toString());
        if (known != null && pool.get(known).tag == tag) return known;
        Constant constant = new Constant();
        constant.tag = tag;
        constant.data = ByteBuffer.wrap(data.toByteArray());
        added.put(key.toString(), pool.size());
        pool.add(constant);
        return pool.size() - 1;
    }

    /** Methods whose edits do not fit (see Code.fits) are written as they were. */
    byte[] write() throws IOException {
        Bytes body = new Bytes().u2(flags).u2(thisClass).u2(addClass(superclass)).u2(interfaces.size());
        for (String each : interfaces) body.u2(addClass(each));
        writeMembers(body, fields);
        writeMembers(body, methods);
        writeAttributes(body, attributes);
        if (pool.size() > Character.MAX_VALUE) throw new IOException("too many constants");
        Bytes out = new Bytes().all(header).u2(pool.size());
        for (Constant constant : pool) {
            if (constant.tag == UTF8) out.u1(UTF8).text(constant.text);
            else if (constant.tag != 0) out.u1(constant.tag).all(constant.data.array());
        }
        return out.all(body.toByteArray()).toByteArray();
    }

    private void writeMembers(Bytes out, List<Member> members) {
        out.u2(members.size());
        for (Member member : members) {
            if (member.code != null) member.attributes.put("Code", member.code.write());
            out.u2(member.flags).u2(addText(member.name)).u2(addText(member.descriptor));
            writeAttributes(out, member.attributes);
        }
    }

    void writeAttributes(Bytes out, Map<String, byte[]> contents) {
        out.u2(contents.size());
        for (Map.Entry<String, byte[]> each : contents.entrySet()) {
            out.u2(addText(each.getKey())).u4(each.getValue().length).all(each.getValue());
        }
    }
}
