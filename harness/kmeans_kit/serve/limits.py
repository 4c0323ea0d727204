"""How much the server takes. Past a limit it refuses at once."""

import time
from collections import Counter

from kmeans_kit.intake.limits import MEGABYTE
from kmeans_kit.wording import KitError, Text, text

UPLOAD_BYTES = 10 * MEGABYTE
UPLOAD_FILES = 100
EXPORT_BYTES = 2000 * MEGABYTE

# In one minute. A whole class may share one address.
POSTS_OF_A_BROWSER = 60
POSTS_OF_AN_ADDRESS = 30 * POSTS_OF_A_BROWSER

QUEUE = 100  # checks that wait or run
QUEUE_OF_A_BROWSER = 3
QUEUE_OF_SCRIPTS = 60  # callers without a cookie always leave room for the class

NAME_LENGTH = 60
NAMES = 1000
VERSIONS = 100  # of one pupil
STORED_BYTES = 5000 * MEGABYTE


class Refusal(KitError):
    """Ends a request with this HTTP status."""

    def __init__(self, status: int, reason: Text, retry_after: int | None = None) -> None:
        super().__init__(reason)
        self.status = status
        self.retry_after = retry_after


class NeedsCode(Refusal):
    """Its page asks for the class code."""


class Rate:
    """Counts posts by who sent them, and forgets all after a minute."""

    def __init__(self) -> None:
        self._posts: Counter[str] = Counter()
        self._until = 0.0

    def count(self, sender: str, most: int) -> None:
        now = time.monotonic()
        if now >= self._until:
            self._posts.clear()
            self._until = now + 60
        if self._posts[sender] >= most:
            seconds = int(self._until - now) + 1
            raise Refusal(429, text("serve.too-often", seconds=seconds), seconds)
        self._posts[sender] += 1
