"""The cache recovers from whatever happens to it. Real builds are slow, so most tests copy one."""

import errno
import os
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from kmeans_kit.jvm import Worker, WorkerLost, archiving, cache, helper
from kmeans_kit.jvm.jdk import find_jdk
from kmeans_kit.wording import KitError
from support import kit


@pytest.fixture
def real(worker):
    return worker.fill_cache()


@pytest.fixture
def plain(real, tmp_path, monkeypatch):
    """Where the helper belongs, in an empty cache with an umlaut in its path."""
    monkeypatch.setenv("KMEANS_KIT_CACHE", str(tmp_path / "Schüler A"))
    monkeypatch.setenv("CI", "true")
    (tmp_path / "temporär").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporär"))
    return cache.plain_folder(find_jdk())


@pytest.fixture
def filled(real, plain):
    plain.parent.mkdir(parents=True)
    cache.store(real, plain)
    return plain


def scramble(path):
    """Keeps the size, the time and the header."""
    before = path.stat()
    path.write_bytes(path.read_bytes()[: before.st_size // 9].ljust(before.st_size, b"\xff"))
    os.utime(path, (before.st_atime, before.st_mtime))


def disk_full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def archivers():
    children = psutil.Process().children()
    return [child for child in children if "kmeans_kit.jvm.archiving" in child.cmdline()]


def test_first_worker_answers_before_anything_is_archived(plain, snippets, monkeypatch):
    monkeypatch.delenv("CI")
    before = archivers()
    with Worker() as first:
        assert snippets(first).value("return 1;") == 1
        assert [path.name for path in plain.parent.iterdir()] == [plain.name]
        assert archivers() == before
    (started,) = set(archivers()) - set(before)
    started.wait(300)
    with Worker() as second:
        assert snippets(second).value("return 2;") == 2
        process = psutil.Process(second.pid)
        assert process.cwd() == str(cache.archived_folder(plain))
        assert any(part.path.endswith(cache.ARCHIVE) for part in process.memory_maps())
    assert set(archivers()) <= set(before)


def test_in_ci_nothing_outlasts_the_command(filled, snippets):
    before = set(psutil.Process().children())
    with Worker() as worker:
        assert snippets(worker).value("return 1;") == 1
    assert set(psutil.Process().children()) <= before


def test_prepare_names_the_archived_folder(real):
    done = kit("prepare")
    assert (done.returncode, done.stdout) == (0, f"Ready, with Java {find_jdk().version}: {real}\n")
    assert (real / cache.ARCHIVE).exists()


@pytest.mark.parametrize("when", ["before", "meanwhile"])
def test_archiving_does_not_revive_a_deleted_cache(filled, monkeypatch, when):
    root = filled.parent.parent
    if when == "before":
        shutil.rmtree(root)
    monkeypatch.setattr(archiving, "_list_classes", lambda *_: shutil.rmtree(root))
    monkeypatch.setattr(archiving, "_dump_classes", lambda *_: None)
    with pytest.raises(FileNotFoundError):
        archiving.archive(find_jdk(), wait=False)
    assert not root.exists()


def test_commands_at_the_same_time_leave_one_whole_folder(real, plain):
    plain.parent.mkdir(parents=True)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(cache.store, [real] * 4, [plain] * 4))
    assert list(plain.parent.iterdir()) == [plain]
    assert cache.is_intact(plain, thorough=True)


def test_each_jdk_has_its_own_folder(tmp_path):
    first = find_jdk()
    (tmp_path / "jvm").write_text("one")
    second = first._replace(library=tmp_path / "jvm")
    folders = {cache.plain_folder(first), cache.plain_folder(second)}
    (tmp_path / "jvm").write_text("updated in place")
    assert len(folders | {cache.plain_folder(second), cache.plain_folder(first)}) == 3


def test_old_folders_are_removed(real, plain):
    for age in range(20):
        (plain.parent / f"java11-{age}").mkdir(parents=True)
        os.utime(plain.parent / f"java11-{age}", (age, age))
    cache.store(real, plain)
    assert plain.exists()
    assert len(list(plain.parent.iterdir())) == cache.KEPT_FOLDERS


@pytest.mark.parametrize("name", ["helper.jar", "jpype.jar", "seal"])
@pytest.mark.parametrize("damage", [os.remove, scramble, lambda path: os.truncate(path, 10)])
def test_damaged_folder_is_noticed_and_replaced(real, filled, name, damage):
    damage(filled / name)
    assert not cache.is_intact(filled, thorough=False)
    cache.store(real, filled)
    assert cache.is_intact(filled, thorough=True)


def test_damaged_archive_is_left_aside_once_a_jvm_has_died(real, filled, snippets):
    """Some JVMs crash on it at the start; others do without it."""
    cache.store(real, cache.archived_folder(filled))
    scramble(cache.archived_folder(filled) / cache.ARCHIVE)
    with Worker() as worker:
        assert snippets(worker).value("return 1;") == 1
        psutil.Process(worker.pid).kill()
        with pytest.raises(WorkerLost):
            worker.compile([])
        assert snippets(worker).value("return 2;") == 2
        assert psutil.Process(worker.pid).cwd() == str(filled)


def test_worker_does_without_a_cache_that_cannot_be_written(plain, snippets, tmp_path):
    (tmp_path / "Schüler A").write_text("a file, where a folder should be")
    with Worker() as worker:
        assert snippets(worker).value("return 1;") == 1
        (own,) = (tmp_path / "temporär").iterdir()
        assert not (own / "output").exists()  # the one folder that the kernel let it write to
        worker.interrupt()
        with pytest.raises(WorkerLost):
            worker.compile([])
        assert snippets(worker).value("return 2;") == 2
        assert list((tmp_path / "temporär").iterdir()) == [own]  # it was not compiled again
        with pytest.raises(NotADirectoryError):
            worker.fill_cache()
    assert not own.exists()


def test_full_disk_is_explained(plain, monkeypatch):
    monkeypatch.setattr(helper, "lay_out", disk_full)
    with pytest.raises(KitError, match=r"No space left on device\nFree some space"):
        Worker()
