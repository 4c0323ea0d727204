import pytest


@pytest.fixture
def sample(pytestconfig):
    """A file of tests/submissions, with pairs of old and new text replaced."""

    def read(name, *changes):
        text = (pytestconfig.rootpath / "tests/submissions" / name).read_text("utf-8")
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        return text

    return read
