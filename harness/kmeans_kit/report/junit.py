"""JUnit XML, as GitLab, Jenkins and Gradle's readers take it."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from kmeans_kit.records import Result
from kmeans_kit.report.as_tests import as_tests
from kmeans_kit.report.harmless import said
from kmeans_kit.wording import Language

_TAGS = {
    "failed": "failure",
    "blocked": "failure",
    "needs-review": "error",
    "not-judged": "skipped",
}


def as_junit(result: Result, language: Language) -> str:
    found = as_tests(result, language)
    count = Counter(_TAGS[case.status] for case in found if case.status != "passed")
    totals = {
        "name": "kmeans-kit",
        "tests": str(len(found)),
        "failures": str(count["failure"]),
        "errors": str(count["error"]),
        "skipped": str(count["skipped"]),
    }
    root = Element("testsuites", totals)
    suite = SubElement(root, "testsuite", totals)
    for case in found:
        element = SubElement(suite, "testcase", classname=case.task, name=case.name)
        if case.status != "passed":
            outcome = SubElement(element, _TAGS[case.status], message=case.message)
            outcome.text = case.details
            if case.status == "blocked":
                outcome.set("type", "blocked")
    if result.notes:
        notes = (said(note, language) for note in result.notes)
        SubElement(suite, "system-out").text = "\n".join(notes)
    indent(root)
    # Character references keep the file right whatever encoding the shell redirects it in.
    return str(tostring(root, encoding="us-ascii"), "ascii")
