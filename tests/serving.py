"""What the tests of `serve` share: a visitor without a browser, and the command as a process."""

import re
import subprocess
import time
from contextlib import contextmanager

import requests

from support import KIT, ROOT, sample

RIGHT = (ROOT / "java_student/solution/KMeans.java").read_text("utf-8")
MANHATTAN = sample("wrong/manhattan-instead.java")
FARTHEST = sample("wrong/farthest-centre.java")
HANGS = """
public class KMeans {
    public KMeans(double[][] start) {}
    public void fit(double[][] points, int limit) {
        java.math.BigInteger.TEN.pow(20000).add(java.math.BigInteger.ONE).nextProbablePrime();
    }
    public int[] getAssignments() { return null; }
    public double[][] getCentres() { return null; }
    public int getIterations() { return 0; }
    public boolean hasConverged() { return true; }
}
"""  # hours of work inside the JDK, where no counter sees it
JSON = {"Accept": "application/json"}


class Visitor(requests.Session):
    """Keeps cookies, and takes paths that start at the server's address."""

    def __init__(self, url):
        super().__init__()
        self.url = url
        self.trust_env = False  # no proxy: every request goes to this computer

    def request(self, method, path, **options):
        url = path if path.startswith(self.url) else self.url + path
        return super().request(method, url, timeout=120, **options)

    def check(self, work, **options):
        return self.post("check", files=parts(work), **({"headers": JSON} | options))

    def hand_in(self, name, work=RIGHT, **fields):
        return self.post("hand-in", data={"name": name, **fields}, files=parts(work), headers=JSON)


def parts(work):
    """One text, or contents by file name."""
    files = {"KMeans.java": work} if isinstance(work, str) else work
    return [("file", pair) for pair in files.items()]


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextmanager
def command(*arguments, typed=""):
    """Yields the process and its first line's address."""
    line = [*KIT, "serve", *map(str, arguments), "--port", "0"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(line, encoding="utf-8", **pipes) as process:
        try:
            process.stdin.write(typed)
            process.stdin.flush()
            first = process.stdout.readline()
            assert first, process.stderr.read()
            yield process, re.search(r"https?://\S+", first)[0]
        finally:
            process.kill()
