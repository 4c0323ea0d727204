package kmeanskit;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.List;

/** Lists an analysed file's `==`, `!=`, `+` and `/` with the types of their operands, as java_code.Operation. */
final class Operators extends TreePathScanner<Void, Void> {
    private static final List<Tree.Kind> KINDS =
        List.of(Tree.Kind.EQUAL_TO, Tree.Kind.NOT_EQUAL_TO, Tree.Kind.PLUS, Tree.Kind.DIVIDE);

    final List<Object> found = new ArrayList<>();
    private final Trees trees;
    private final CompilationUnitTree file;

    Operators(JavacTask task, CompilationUnitTree file) {
        this.file = file;
        trees = Trees.instance(task);
        scan(new TreePath(file), null);
    }

    @Override
    public Void visitBinary(BinaryTree node, Void unused) {
        if (KINDS.contains(node.getKind())) {
            found.add(Reply.map(
                "kind", node.getKind().name(), "left", operand(node.getLeftOperand()), "right", operand(node.getRightOperand())));
        }
        return super.visitBinary(node, unused);
    }

    private Object operand(Tree node) {
        Object type = trees.getTypeMirror(new TreePath(getCurrentPath(), node));
        return Reply.map(
            "type", String.valueOf(type).replace("java.lang.", ""),
            "literal", node instanceof LiteralTree,
            "start", trees.getSourcePositions().getStartPosition(file, node),
            "end", trees.getSourcePositions().getEndPosition(file, node));
    }
}
