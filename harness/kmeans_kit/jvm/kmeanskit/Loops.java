package kmeanskit;

import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Puts a counter into the source of every loop, on the same line, and remembers where each is. */
final class Loops {
    record Loop(String path, int firstLine, int lastLine) {}

    /** By the number that its counter passes. An outer loop comes before those within it. */
    final List<Loop> all = new ArrayList<>();

    Loops() {}

    Loops(List<Request> described) {
        for (Request loop : described) all.add(new Loop(loop.string("path"), (int) loop.number("first"), (int) loop.number("last")));
    }

    List<Object> describe() {
        List<Object> described = new ArrayList<>();
        for (Loop loop : all) described.add(Reply.map("path", loop.path, "first", loop.firstLine, "last", loop.lastLine));
        return described;
    }

    Javac.Source withCounters(Javac.Parsed file) {
        Javac.Source source = file.source();
        Map<Integer, String> insertions = new TreeMap<>();
        new TreeScanner<Void, Void>() {
            @Override
            public Void scan(Tree node, Void unused) {
                Tree body = body(node);
                if (body != null) {
                    insertions.put(file.start(body), "{kmeanskit.Meter.loop(" + all.size() + ");");
                    insertions.put(file.end(body), insertions.getOrDefault(file.end(body), "") + "}");
                    all.add(new Loop(source.path, file.line(file.start(node)), file.line(file.end(node) - 1)));
                }
                return super.scan(node, unused);
            }
        }.scan(file.tree(), null);
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (Map.Entry<Integer, String> insertion : insertions.entrySet()) {
            text.append(source.text, copied, insertion.getKey()).append(insertion.getValue());
            copied = insertion.getKey();
        }
        return new Javac.Source(source.path, text.append(source.text, copied, source.text.length()).toString());
    }

    /** Null if this is no loop. */
    private static Tree body(Tree node) {
        if (node instanceof ForLoopTree loop) return loop.getStatement();
        if (node instanceof EnhancedForLoopTree loop) return loop.getStatement();
        if (node instanceof WhileLoopTree loop) return loop.getStatement();
        if (node instanceof DoWhileLoopTree loop) return loop.getStatement();
        return null;
    }
}
