package kmeanskit;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * What of the JDK a name in an analysed file may stand for, spelled as in compiling/newer_api.txt.
 * For `getLast()` on an ArrayList that is ArrayList.getLast/0, List.getLast/0 and so on.
 */
final class Uses extends TreePathScanner<Void, Void> {
    private final JavacTask task;
    private final Trees trees;
    private final CompilationUnitTree file;
    private final Map<Long, TreePath> namesByEnd = new HashMap<>();

    Uses(JavacTask task, CompilationUnitTree file) {
        this.task = task;
        this.file = file;
        trees = Trees.instance(task);
        scan(new TreePath(file), null);
    }

    @Override
    public Void scan(Tree node, Void unused) {
        if (node instanceof IdentifierTree || node instanceof MemberSelectTree || node instanceof MemberReferenceTree) {
            namesByEnd.put(trees.getSourcePositions().getEndPosition(file, node), new TreePath(getCurrentPath(), node));
        }
        if (node instanceof ImportTree line) { // javac blames the whole line
            TreePath name = new TreePath(new TreePath(getCurrentPath(), line), line.getQualifiedIdentifier());
            namesByEnd.put(trees.getSourcePositions().getEndPosition(file, line), name);
        }
        return super.scan(node, unused);
    }

    List<String> endingAt(long end) {
        List<String> uses = new ArrayList<>();
        TreePath path = namesByEnd.get(end);
        if (path == null) return uses;
        String name = name(path.getLeaf());
        Set<TypeElement> owners = new LinkedHashSet<>();
        for (TreePath receiver : receivers(path)) addWithSupertypes(trees.getTypeMirror(receiver), owners);
        for (TypeElement owner : owners) {
            if (!owner.getQualifiedName().toString().startsWith("java.")) continue;
            for (String form : forms(path, owners)) uses.add(owner.getSimpleName() + "." + name + form);
        }
        // It may also be a class, alone or before one of its members.
        Tree parent = path.getParentPath().getLeaf();
        uses.add(parent instanceof MemberSelectTree || parent instanceof MemberReferenceTree ? name + "." + name(parent) : name);
        return uses;
    }

    private static String name(Tree node) {
        if (node instanceof MemberSelectTree select) return select.getIdentifier().toString();
        if (node instanceof MemberReferenceTree reference) return reference.getName().toString();
        return node.toString();
    }

    /** What stands before the name. For a bare one, the classes around it and those imported statically. */
    private List<TreePath> receivers(TreePath path) {
        if (path.getLeaf() instanceof MemberSelectTree select) return List.of(new TreePath(path, select.getExpression()));
        if (path.getLeaf() instanceof MemberReferenceTree reference) {
            return List.of(new TreePath(path, reference.getQualifierExpression()));
        }
        List<TreePath> receivers = new ArrayList<>();
        for (TreePath around = path; around != null; around = around.getParentPath()) {
            if (around.getLeaf() instanceof ClassTree) receivers.add(around);
        }
        for (ImportTree each : file.getImports()) {
            if (each.isStatic() && each.getQualifiedIdentifier() instanceof MemberSelectTree select) {
                receivers.add(new TreePath(new TreePath(file), select.getExpression()));
            }
        }
        return receivers;
    }

    private void addWithSupertypes(TypeMirror type, Set<TypeElement> found) {
        if (type == null || type.getKind() != TypeKind.DECLARED && type.getKind() != TypeKind.TYPEVAR) return;
        if (task.getTypes().asElement(type) instanceof TypeElement element && !found.add(element)) return;
        for (TypeMirror parent : task.getTypes().directSupertypes(type)) addWithSupertypes(parent, found);
    }

    /** A call is told by its arguments' types, and by their number unless this JDK has such a method. */
    private List<String> forms(TreePath path, Set<TypeElement> owners) {
        if (!(path.getParentPath().getLeaf() instanceof MethodInvocationTree call) || call.getMethodSelect() != path.getLeaf()) {
            return List.of("");
        }
        List<String> forms = new ArrayList<>();
        int count = call.getArguments().size();
        if (!hasMethod(owners, name(path.getLeaf()), count)) forms.add("/" + count);
        Set<TypeElement> types = new LinkedHashSet<>();
        for (Tree argument : call.getArguments()) addWithSupertypes(trees.getTypeMirror(new TreePath(path, argument)), types);
        for (TypeElement type : types) forms.add("/" + type.getSimpleName());
        return forms;
    }

    private static boolean hasMethod(Set<TypeElement> owners, String name, int parameters) {
        for (TypeElement owner : owners) {
            for (Element member : owner.getEnclosedElements()) {
                if (member instanceof ExecutableElement method && method.getSimpleName().contentEquals(name)
                    && method.getParameters().size() == parameters
                    && method.getModifiers().contains(Modifier.PUBLIC)) return true;
            }
        }
        return false;
    }
}
