from contextlib import ExitStack
from threading import Thread

import pytest

from kmeans_kit.serve import checkers
from kmeans_kit.serve.server import Options, open_classroom
from serving import Visitor


class Served:
    """A server on a thread of the test's own process."""

    def __init__(self, options):
        self._stack = ExitStack()
        classroom = self._stack.enter_context(open_classroom(options))
        thread = Thread(target=classroom.run)
        thread.start()
        self._stack.callback(thread.join)
        self._stack.callback(setattr, classroom.server, "should_exit", True)
        self.classroom = classroom
        self.folder = options.folder
        self.url = classroom.room.reach.own_url
        self.code = classroom.room.settings.class_code
        self.teachers_link = f"{self.url}teacher?key={classroom.room.settings.teacher_key}"

    def stop(self):
        self._stack.close()

    def script(self):
        """Has not opened the page, and so has no cookie."""
        return self._stack.enter_context(Visitor(self.url))

    def pupil(self):
        visitor = self.script()
        visitor.get("", params={"code": self.code}).raise_for_status()
        return visitor

    def teacher(self):
        visitor = self.script()
        visitor.get(self.teachers_link).raise_for_status()
        return visitor


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Starts servers with one cold JVM, which is quicker than the real warm-up."""
    monkeypatch.setattr(checkers, "KEPT_WARM", 1)
    monkeypatch.setattr(checkers, "WARM_UP_CHECKS", 0)
    with ExitStack() as stack:

        def start(exercise=None, **options):
            if exercise is not None:
                options["exercise_file"] = tmp_path / "exercise.toml"
                options["exercise_file"].write_text(exercise, "utf-8")
            served = Served(Options(tmp_path / "Klasse 11ä", port=0, **options))
            stack.callback(served.stop)
            return served

        yield start
