"""Translates the Java of the Online-IDE, with every line where it was. See docs/online-ide.md."""
