"""The requests that one JVM understands, in MessagePack. kmeanskit/Server.java is the other end."""

from collections.abc import Sequence
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from kmeans_kit.calls import Call, Failure, Outcome, Unreliable
from kmeans_kit.java_code import CompileError, Operation, Outline
from kmeans_kit.jvm.process import Process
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


class Compiled(msgspec.Struct):
    error: CompileError | None
    code: msgspec.Raw = msgspec.Raw()  # which any JVM can load, if there is no error


class _Adapter(NamedTuple):
    slot: int
    parameters: dict[str, tuple[str, ...]]


_NO_ADAPTER = _Adapter(-1, {"": ()})  # a call of `main` names no method


class Session:
    def __init__(self, process: Process, helper: Path) -> None:
        self.process = process
        self.spoilt = False  # whether the next submission needs another JVM
        self._helper = helper
        self._adapters: dict[str, _Adapter] = {}

    def outline(self, sources: Sequence[Source], owner: int = 0) -> tuple[Outline, ...]:
        """Each owner's latest files are kept for `compile`."""
        files = _files(sources)
        return tuple(self._ask(tuple[Outline, ...], "outline", sources=files, owner=owner))

    def compile(self, paths: Sequence[str], owner: int = 0) -> Compiled:
        names = [_encodable(path) for path in paths]
        compiled: Compiled = self._ask(Compiled, "compile", paths=names, owner=owner)
        return compiled

    def load(self, compiled: Compiled) -> None:
        self._ask(None, "load", code=compiled.code)

    def errors(self, sources: Sequence[Source]) -> list[CompileError]:
        return list(self._ask(list[CompileError], "errors", sources=_files(sources)))

    def operations(self, sources: Sequence[Source]) -> list[list[Operation]]:
        return list(self._ask(list[list[Operation]], "operations", sources=_files(sources)))

    def parameters(self, adapter: str, method: str) -> tuple[str, ...] | None:
        return self._load(adapter).parameters.get(method)

    def run(self, adapter: str, calls: Sequence[Call]) -> list[Outcome]:
        if len(calls) > 1 and any(call.watch for call in calls):  # many traces would fill the heap
            return [outcome for call in calls for outcome in self.run(adapter, [call])]
        slot, parameters = self._load(adapter) if adapter else _NO_ADAPTER
        refusals = [_refusal(call, parameters.get(call.method)) for call in calls]
        possible = [call for call, refusal in zip(calls, refusals, strict=True) if not refusal]
        encoded = [_encoded(call, parameters[call.method]) for call in possible]
        budget = sum(call.budget for call in possible)
        seconds = min(SECONDS + SECONDS_PER_WORK * budget, MOST_SECONDS)
        answers = self._ask(list[Outcome], "run", seconds, slot=slot, calls=encoded)
        for answer in answers:
            if answer.failure and answer.failure.id == "unreliable":
                raise Unreliable(answer.failure)
        outcomes = iter(answers)
        return [refusal or next(outcomes) for refusal in refusals]

    def precompile(self, adapter: str) -> None:
        """Stores an adapter's classes with the helper, where every later session finds them."""
        self._stored(adapter).write_bytes(self._compile_adapter(adapter))

    def _stored(self, adapter: str) -> Path:
        return self._helper / f"{sha256(adapter.encode(errors='replace')).hexdigest()[:16]}.adapter"

    def _compile_adapter(self, adapter: str) -> msgspec.Raw:
        compiled: Compiled = self._ask(Compiled, "compile-adapter", text=_encodable(adapter))
        if error := compiled.error:
            message = " ".join(error.message.split())
            raise KitError(text("jvm.broken-adapter", line=error.place.line, message=message))
        return compiled.code

    def _load(self, adapter: str) -> _Adapter:
        if adapter not in self._adapters:
            try:
                classes = msgspec.msgpack.decode(self._stored(adapter).read_bytes())
            except (OSError, msgspec.DecodeError):
                classes = self._compile_adapter(adapter)
            if len(self._adapters) == MOST_ADAPTERS:
                self._adapters.clear()
            slot = len(self._adapters)
            answer_type = dict[str, tuple[str, ...]] | None
            parameters = self._ask(answer_type, "load-adapter", slot=slot, classes=classes)
            if parameters is None:
                raise KitError(text("jvm.not-an-adapter"))
            self._adapters[adapter] = _Adapter(slot, parameters)
        return self._adapters[adapter]

    def _ask(self, answer_type: Any, operation: str, seconds: float = 0, **fields: Any) -> Any:
        request = msgspec.msgpack.encode({"operation": operation, **fields})
        data = self.process.ask(request, seconds or SECONDS)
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
def _encoded(call: Call, names: tuple[str, ...]) -> msgspec.Raw:
    inputs = {name: _input(call.inputs[name]) for name in names}
    plain = replace(call, inputs=inputs, budget=int(call.budget), seed=int(call.seed) % 2**64)
    return msgspec.Raw(msgspec.msgpack.encode(plain))


def _input(value: Any) -> dict[str, Any]:
    """As Input.java reads it. A lone number goes as an integer too, to stay exact."""
    import numpy as np

    array = np.asarray(value, dtype="<f8")
    whole = int(value) % 2**64 if array.ndim == 0 and np.isfinite(array) else 0
    return {"shape": array.shape, "doubles": array.tobytes(), "whole": whole}


def _files(sources: Sequence[Source]) -> list[tuple[str, str]]:
    return [(_encodable(source.path), _encodable(source.text)) for source in sources]


def _encodable(text: str) -> str:
    """A file's name can hold lone surrogates, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()
