"""Finding a JDK among invented installations, and downloading one from a server made here."""

import io
import json
import os
import shutil
import ssl
import subprocess
import sys
import tarfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from kmeans_kit.jvm import NoJava, Worker, jdk, offer_download
from kmeans_kit.wording import KitError
from support import program

REAL_PATH = os.environ["PATH"]
REAL_JDK = jdk.find_jdk()


@pytest.fixture(autouse=True)
def machine_without_java(tmp_path, monkeypatch):
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setattr(jdk, "ROOT", tmp_path / "root")
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path / "Programme"))
    monkeypatch.setenv("KMEANS_KIT_CACHE", str(tmp_path / "cache"))
    for name in ["HOME", "USERPROFILE"]:
        monkeypatch.setenv(name, str(tmp_path / "Schüler A"))


def install(home, version="21.0.2", compiler=True):
    for name in ["lib/server/libjvm.so", *(["bin/javac", "bin/javac.exe"] if compiler else [])]:
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).touch(0o755)
    (home / "release").write_text(f'JAVA_VERSION_DATE="2024-01-16"\r\nJAVA_VERSION="{version}"\r\n')
    return home.resolve()


def test_without_java_two_lines_say_what_to_install():
    with pytest.raises(NoJava) as raised:
        Worker()
    for language in ["en", "de"]:
        assert len(raised.value.reason.say(language).splitlines()) == 2


def test_java_home_comes_first(tmp_path, monkeypatch):
    install(tmp_path / "root/usr/lib/jvm/newer")
    home = install(tmp_path / "mein Java", "17")
    monkeypatch.setenv("JAVA_HOME", f'"{home}"')
    assert jdk.find_jdk()[:2] == (home, 17)


def test_without_java_home_the_newest_comes_first(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(install(tmp_path / "on the path", "17.0.9") / "bin"))
    install(tmp_path / "Schüler A/.jdks/temurin", "25")
    install(tmp_path / "Programme/BlueJ/jdk", "21.0.6")
    assert [each.version for each in jdk.find_jdks()] == [25, 21, 17]


def test_bluejs_jdk_on_macos_is_found_and_started_through_libjli(tmp_path):
    home = tmp_path / "root/Applications/BlueJ.app/Contents/PlugIns/aarch64/Contents/Home"
    for name in ["bin/java", "lib/libjli.dylib", "lib/server/libjvm.dylib", "lib/ct.sym"]:
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).touch()
    shutil.copy(REAL_JDK.home / "lib/jrt-fs.jar", home / "lib")
    assert jdk.find_jdk() == (home, REAL_JDK.version, home / "lib/libjli.dylib")


def test_old_java_and_java_without_compiler_are_passed_over(tmp_path, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(install(tmp_path / "jre", compiler=False)))
    homes = [install(tmp_path / version, version) for version in ["1.8.0_402", "11.0.2", "25"]]
    monkeypatch.setenv("PATH", os.pathsep.join(str(home / "bin") for home in homes))
    assert jdk.find_jdk().version == 25


@pytest.mark.parametrize(
    "place",
    [
        "Schüler A/.jdks/openjdk-21",
        "Schüler A/.p2/pool/plugins/org.eclipse.justj.openjdk.hotspot.jre.full.win32_21/jre",
        "Programme/JetBrains/IntelliJ IDEA Community Edition 2024.1/jbr",
        "Programme/BlueJ/jdk",
        "root/Applications/IntelliJ IDEA CE.app/Contents/jbr/Contents/Home",
        "root/Applications/Eclipse Java.app/Contents/Eclipse/plugins/"
        "org.eclipse.justj.openjdk.hotspot.jre.full.macosx.aarch64_21/jre",
    ],
)
def test_jdk_of_an_ide_is_found(tmp_path, place):
    home = install(tmp_path / place)
    assert jdk.find_jdk().home == home


@pytest.fixture
def index(tmp_path, monkeypatch):
    served = tmp_path / "served"
    served.mkdir()
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    with monkeypatch.context() as patch:
        patch.setenv("PATH", REAL_PATH)
        options = (
            "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        )
        command = [program("openssl"), *options.split(), "-keyout", key, "-out", certificate]
        subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    handler = partial(SimpleHTTPRequestHandler, directory=served)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        address = f"https://127.0.0.1:{server.server_port}"
        home = install(tmp_path / "packed")
        for name in ["java", "java.exe"]:
            (home / "bin" / name).touch(0o755)
        with tarfile.open(served / "jdk.tgz", "w:gz") as archive:
            archive.add(home, "jdk-25")
        versions = {"jdk@adoptium": {"1.25.0.1": f"tgz+{address}/jdk.tgz"}}
        (served / "index.json").write_text(json.dumps({"linux": {"amd64": versions}}))
        settings = {
            "CJDK_INDEX_URL": f"{address}/index.json",
            "CJDK_OS": "linux",
            "CJDK_ARCH": "amd64",
            "REQUESTS_CA_BUNDLE": str(certificate),
            "no_proxy": "127.0.0.1",
        }
        for name, value in settings.items():
            monkeypatch.setenv(name, value)
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield served
        server.shutdown()


def answer(monkeypatch, line, terminal=True):
    keyboard = io.StringIO(line)
    keyboard.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stdin", keyboard)


def test_downloaded_jdk_is_found_from_then_on(index, monkeypatch, tmp_path, capsys):
    answer(monkeypatch, "Ja\n")
    assert offer_download("de")
    assert "herunterladen?" in capsys.readouterr().err
    assert jdk.find_jdk().home.is_relative_to((tmp_path / "cache").resolve())


@pytest.mark.parametrize(("line", "terminal"), [("\n", True), ("", True), ("y\n", False)])
def test_nothing_is_downloaded_without_consent(index, monkeypatch, tmp_path, line, terminal):
    answer(monkeypatch, line, terminal)
    assert not offer_download("en")
    assert not (tmp_path / "cache").exists()


def test_failed_download_is_explained(index, monkeypatch):
    (index / "jdk.tgz").unlink()
    answer(monkeypatch, "y\n")
    with pytest.raises(KitError, match="download failed"):
        offer_download("en")
