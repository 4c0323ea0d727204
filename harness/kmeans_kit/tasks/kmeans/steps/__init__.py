"""From what was seen in the JVM to the points, centres and labels that the code really had."""
