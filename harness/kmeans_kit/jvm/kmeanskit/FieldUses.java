package kmeanskit;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The names of the fields that a method reads, sets with `=`, and adds to. */
final class FieldUses extends TreeScanner<Void, Void> {
    private static final Set<String> FILLING = Set.of("add", "addAll", "put", "set", "clear");

    final Set<String> reads = new HashSet<>();
    final Set<String> sets = new HashSet<>();
    final Set<String> fills = new HashSet<>();
    private final Set<String> locals = new HashSet<>();

    FieldUses(List<? extends VariableTree> parameters, Tree body) {
        scan(parameters, null);
        scan(body, null);
    }

    @Override
    public Void scan(Tree tree, Void unused) {
        if (tree instanceof VariableTree local) locals.add(local.getName().toString());
        if (tree instanceof AssignmentTree assignment) {
            Tree target = assignment.getVariable();
            if (!(target instanceof ArrayAccessTree)) {
                note(target, sets);
                return scan(assignment.getExpression(), null);
            }
            while (target instanceof ArrayAccessTree element) target = element.getExpression();
            note(target, fills);
        }
        if (tree instanceof MemberSelectTree select && FILLING.contains(select.getIdentifier().toString())) {
            note(select.getExpression(), fills);
        }
        if (tree instanceof CompoundAssignmentTree sum) note(sum.getVariable(), fills);
        if (tree instanceof UnaryTree step && tree.getKind().name().endsWith("INCREMENT")) note(step.getExpression(), fills);
        note(tree, reads);
        return super.scan(tree, null);
    }

    private void note(Tree tree, Set<String> names) {
        if (tree instanceof MemberSelectTree select) names.add(select.getIdentifier().toString());
        if (tree instanceof IdentifierTree plain && !locals.contains(plain.getName().toString())) {
            names.add(plain.getName().toString());
        }
    }
}
