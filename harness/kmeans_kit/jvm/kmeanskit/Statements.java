package kmeanskit;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.List;

/** Where the statements of a file stand. Only those in a block or a case count. */
final class Statements extends TreeScanner<Void, Void> {
    /** Outer ones come first. A class has an entry too, since its members are no statements. */
    private record Span(long start, long end, long endOfLast, boolean isClass) {}

    private final List<Span> spans = new ArrayList<>();
    private final SourcePositions positions;
    private final CompilationUnitTree file;
    private final String text;

    Statements(SourcePositions positions, CompilationUnitTree file, String text) {
        this.positions = positions;
        this.file = file;
        this.text = text;
        scan(file, null);
    }

    @Override
    public Void scan(Tree node, Void unused) {
        if (node instanceof BlockTree block) add(block.getStatements());
        if (node instanceof CaseTree branch && branch.getStatements() != null) add(branch.getStatements());
        if (node instanceof ClassTree) spans.add(new Span(positions.getStartPosition(file, node), end(node), 0, true));
        return super.scan(node, unused);
    }

    private void add(List<? extends StatementTree> statements) {
        for (StatementTree each : statements) {
            long start = positions.getStartPosition(file, each);
            spans.add(new Span(start, end(each), end(statements.get(statements.size() - 1)), false));
        }
    }

    private long end(Tree node) {
        return positions.getEndPosition(file, node);
    }

    /** The innermost one around this place, as in CompileError.statement. Empty if there is none. */
    List<Integer> around(long position) {
        for (int i = spans.size() - 1; i >= 0; i--) {
            Span span = spans.get(i);
            if (position < span.start || position >= span.end) continue;
            if (span.isClass) break;
            return List.of(offset(span.start), offset(span.end), offset(span.endOfLast));
        }
        return List.of();
    }

    private int offset(long position) {
        return text.codePointCount(0, (int) position);
    }
}
