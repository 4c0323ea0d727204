package kmeanskit;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeParameterTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;

/** Describes a parsed file as java_code.Outline. */
final class Outline {
    private static final Pattern NOT_PART_OF_TYPE = Pattern.compile("@[\\w.]+|\\b([a-z]\\w*\\.)+|\\s");

    private static final Set<String> NOTHING = Set.of("0", "-1", "0.0", "0.0F", "0L", "null");

    private final Javac.Parsed file;
    private final List<Object> classes = new ArrayList<>();

    private Outline(Javac.Parsed file) {
        this.file = file;
    }

    static Object of(Javac.Parsed file) {
        Tree packageName = file.tree().getPackageName();
        Outline outline = new Outline(file);
        for (Tree type : file.tree().getTypeDecls()) {
            if (type instanceof ClassTree tree) outline.add(tree, packageName == null ? "" : packageName + ".");
        }
        List<String> imports = new ArrayList<>();
        for (ImportTree each : file.tree().getImports()) imports.add(each.getQualifiedIdentifier().toString());
        return Reply.map(
            "path", file.source().path,
            "package", packageName == null ? "" : packageName.toString(),
            "imports", imports,
            "classes", outline.classes,
            "names", names(file.tree()),
            "syntax_error", file.error());
    }

    private void add(ClassTree tree, String prefix) {
        String name = prefix + tree.getSimpleName();
        List<Object> fields = new ArrayList<>();
        List<Object> methods = new ArrayList<>();
        List<String> interfaces = new ArrayList<>();
        for (Tree each : tree.getImplementsClause()) interfaces.add(spell(each));
        List<Object> bounds = new ArrayList<>();
        addBounds(tree.getTypeParameters(), bounds);
        classes.add(Reply.map(
            "name", name,
            "simple_name", tree.getSimpleName().toString(),
            "parent", tree.getExtendsClause() == null ? null : spell(tree.getExtendsClause()),
            "interfaces", interfaces,
            "abstract", tree.getKind() == Tree.Kind.INTERFACE || has(tree.getModifiers(), Modifier.ABSTRACT),
            "bounds", bounds,
            "fields", fields,
            "methods", methods,
            "line", line(tree, tree.getModifiers())));
        List<VariableTree> components = new ArrayList<>();
        Set<List<String>> constructors = new HashSet<>();
        for (Tree member : tree.getMembers()) {
            if (member instanceof ClassTree nested) {
                add(nested, name + "$");
            } else if (member instanceof VariableTree field) {
                boolean isStatic = has(field.getModifiers(), Modifier.STATIC) || tree.getKind() == Tree.Kind.INTERFACE;
                fields.add(variable(field, isStatic, has(field.getModifiers(), Modifier.PRIVATE)));
                if (!isStatic) components.add(field);
            } else if (member instanceof MethodTree method) {
                ModifiersTree modifiers = method.getModifiers();
                addBounds(method.getTypeParameters(), bounds);
                methods.add(method(
                    method.getName().toString(), method.getParameters(), method.getReturnType(),
                    has(modifiers, Modifier.STATIC), has(modifiers, Modifier.PRIVATE), line(method, modifiers),
                    method.getBody()));
                if (method.getReturnType() == null) constructors.add(types(method.getParameters()));
            }
        }
        if (tree.getKind() == Tree.Kind.RECORD && !constructors.contains(types(components))) {
            methods.add(method("<init>", components, null, false, false, line(tree, tree.getModifiers()), null));
        }
    }

    private static void addBounds(List<? extends TypeParameterTree> variables, List<Object> bounds) {
        for (TypeParameterTree each : variables) {
            if (!each.getBounds().isEmpty()) bounds.add(List.of(each.getName().toString(), spell(each.getBounds().get(0))));
        }
    }

    private static Map<String, Object> method(
            String name, List<? extends VariableTree> parameters, Tree returns,
            boolean isStatic, boolean isPrivate, int line, Tree body) {
        Callees callees = new Callees(body);
        FieldUses fields = new FieldUses(parameters, body);
        List<Object> variables = new ArrayList<>();
        for (VariableTree parameter : parameters) variables.add(variable(parameter, false, false));
        return Reply.map(
            "name", name, "parameters", variables, "returns", spell(returns),
            "static", isStatic, "private", isPrivate, "line", line,
            "calls", callees.all, "repeats", callees.repeated,
            "reads", fields.reads, "sets", fields.sets, "fills", fields.fills);
    }

    private static Object variable(VariableTree tree, boolean isStatic, boolean isPrivate) {
        return Reply.map(
            "name", tree.getName().toString(), "type", spell(tree.getType()),
            "static", isStatic, "private", isPrivate,
            "initialised", tree.getInitializer() != null && !NOTHING.contains(tree.getInitializer().toString()));
    }

    private static List<String> types(List<? extends VariableTree> variables) {
        List<String> types = new ArrayList<>();
        for (VariableTree variable : variables) types.add(spell(variable.getType()));
        return types;
    }

    private static String spell(Tree type) {
        return type == null ? "" : NOT_PART_OF_TYPE.matcher(type.toString()).replaceAll("");
    }

    private static boolean has(ModifiersTree modifiers, Modifier modifier) {
        return modifiers.getFlags().contains(modifier);
    }

    /** Where a declaration starts, past any annotations on lines of their own. */
    private int line(Tree declaration, ModifiersTree modifiers) {
        String text = file.source().text;
        int position = Math.max(0, Math.max(file.start(declaration), file.end(modifiers)));
        while (position < text.length() - 1 && Character.isWhitespace(text.charAt(position))) position++;
        return file.line(position);
    }

    private static Set<String> names(Tree tree) {
        Set<String> names = new HashSet<>();
        new TreeScanner<Void, Void>() {
            @Override
            public Void visitIdentifier(IdentifierTree node, Void unused) {
                names.add(node.getName().toString());
                return null;
            }

            @Override
            public Void visitMemberSelect(MemberSelectTree node, Void unused) {
                names.add(node.getIdentifier().toString());
                return super.visitMemberSelect(node, unused);
            }
        }.scan(tree, null);
        return names;
    }
}
