"""The requests that one JVM understands. kmeanskit/Server.java is the other end."""

import struct
from collections.abc import Sequence
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from kmeans_kit.jvm.process import Process
from kmeans_kit.program import Call, CompileError, Failure, Outcome, Outline
from kmeans_kit.records import Source
from kmeans_kit.wording import KitError, text

# The wall clock only stands behind the counters, so it is far above what any machine needs.
SECONDS = 30.0
SECONDS_PER_WORK = 5e-8
MOST_SECONDS = 180.0
MOST_ADAPTERS = 64

T = TypeVar("T")


class _Reply(msgspec.Struct, Generic[T]):
    answer: T
    spoilt: bool


class _Compiled(msgspec.Struct):
    classes: dict[str, bytes]
    error: CompileError | None


class _Adapter(NamedTuple):
    slot: int
    parameters: dict[str, tuple[str, ...]]


class Session:
    def __init__(self, process: Process, helper: Path) -> None:
        self.process = process
        self.spoilt = False  # whether the next submission needs another JVM
        self._helper = helper
        self._adapters: dict[str, _Adapter] = {}

    def outline(self, sources: Sequence[Source]) -> tuple[Outline, ...]:
        files = [part for source in sources for part in (source.path, source.text)]
        outlines = self._ask(tuple[Outline, ...], ["outline", len(sources), *files])
        return tuple(outlines)

    def compile(self, paths: Sequence[str]) -> CompileError | None:
        error: CompileError | None = self._ask(CompileError | None, ["compile", len(paths), *paths])
        return error

    def errors(self, sources: Sequence[Source]) -> list[CompileError]:
        files = [part for source in sources for part in (source.path, source.text)]
        return list(self._ask(list[CompileError], ["errors", len(sources), *files]))

    def parameters(self, adapter: str, method: str) -> tuple[str, ...] | None:
        return self._load(adapter).parameters.get(method)

    def run(self, adapter: str, calls: Sequence[Call]) -> list[Outcome]:
        slot, parameters = self._load(adapter)
        refusals = [_refusal(call, parameters.get(call.method)) for call in calls]
        possible = [call for call, refusal in zip(calls, refusals, strict=True) if not refusal]
        request: list[Any] = ["run", slot, len(possible)]
        for call in possible:
            request.append(_encoded(call, parameters[call.method]))
        seconds = SECONDS + SECONDS_PER_WORK * sum(call.budget for call in possible)
        outcomes = iter(self._ask(list[Outcome], request, min(seconds, MOST_SECONDS)))
        return [refusal or next(outcomes) for refusal in refusals]

    def precompile(self, adapter: str) -> None:
        """Stores an adapter's classes with the helper, where every later session finds them."""
        self._stored(adapter).write_bytes(msgspec.msgpack.encode(self._compile_adapter(adapter)))

    def _stored(self, adapter: str) -> Path:
        return self._helper / f"{sha256(adapter.encode(errors='replace')).hexdigest()[:16]}.adapter"

    def _compile_adapter(self, adapter: str) -> dict[str, bytes]:
        compiled: _Compiled = self._ask(_Compiled, ["compile-adapter", adapter])
        if error := compiled.error:
            message = " ".join(error.message.split())
            raise KitError(text("jvm.broken-adapter", line=error.place.line, message=message))
        return compiled.classes

    def _load(self, adapter: str) -> _Adapter:
        if adapter not in self._adapters:
            try:
                classes = msgspec.msgpack.decode(self._stored(adapter).read_bytes())
            except (OSError, msgspec.DecodeError):
                classes = self._compile_adapter(adapter)
            if len(self._adapters) == MOST_ADAPTERS:
                self._adapters.clear()
            slot = len(self._adapters)
            parts = [part for pair in classes.items() for part in pair]
            request = ["load-adapter", slot, len(classes), *parts]
            parameters = self._ask(dict[str, tuple[str, ...]] | None, request)
            if parameters is None:
                raise KitError(text("jvm.not-an-adapter"))
            self._adapters[adapter] = _Adapter(slot, parameters)
        return self._adapters[adapter]

    def _ask(self, answer_type: Any, request: Sequence[Any], seconds: float | None = None) -> Any:
        data = self.process.ask(b"".join(map(_encode, request)), seconds or SECONDS)
        reply = _decoder(answer_type).decode(data)
        self.spoilt = reply.spoilt
        return reply.answer


@cache
def _decoder(answer_type: Any) -> "msgspec.msgpack.Decoder[Any]":
    return msgspec.msgpack.Decoder(_Reply[answer_type])


def _refusal(call: Call, names: tuple[str, ...] | None) -> Outcome | None:
    if names is None:
        message = f"no method Adapter.{call.method}"
    elif unknown := [name for name in names if name not in call.inputs]:
        message = f"Adapter.{call.method} asks for {unknown[0]}, not {', '.join(call.inputs)}"
    else:
        return None
    return Outcome(failure=Failure("adapter-error", message=message))


@lru_cache(maxsize=512)  # every submission gets the same calls
def _encoded(call: Call, names: tuple[str, ...]) -> memoryview:
    inputs = [part for name in names for part in _input(call.inputs[name])]
    parts: list[Any] = [call.method, call.budget, call.seed, call.keep_state, *inputs]
    return memoryview(b"".join(map(_encode, parts)))


def _input(value: Any) -> list[Any]:
    """Dimensions, shape and raw doubles. A lone number goes as an integer too, to stay exact."""
    import numpy as np

    array = np.asarray(value, dtype="<f8")
    shape = array.shape or [int(value) if np.isfinite(array) else 0]
    return [array.ndim, *shape, memoryview(array.tobytes())]


def _encode(part: str | bytes | memoryview | int) -> bytes | memoryview:
    """As kmeanskit/Request.java reads it."""
    if isinstance(part, memoryview):
        return part
    if isinstance(part, str):
        part = part.encode(errors="replace")
    if isinstance(part, bytes):
        return struct.pack("<Q", len(part)) + part
    return struct.pack("<Q", int(part) % 2**64)
