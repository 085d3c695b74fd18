"""Requests are answered in other processes, so that none can stall the server and any can be stopped."""

import asyncio
import multiprocessing
import os
import pickle
import signal
import socket
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, cast

from gambeson.errors import LimitError
from gambeson.plugins import registry
from gambeson.web.routes import Refusal

WORKERS, MOST_WAITING, DEADLINE = 2, 30, 60.0
_PATIENCE = 0.3  # seconds to wait for a busy worker before another is started
_LENGTH = 8  # bytes in front of each message

T = TypeVar("T")


def _packed(message: object) -> bytes:
    data = pickle.dumps(message)
    return len(data).to_bytes(_LENGTH) + data


def _work(line: socket.socket, plugins: list[Path], niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server hears Ctrl-C, and stops its workers
    if hasattr(os, "nice"):
        os.nice(niceness)
    for plugin in plugins:
        registry.load_plugin(plugin)
    with suppress(OSError), line.makefile("rb") as jobs:
        while length := int.from_bytes(jobs.read(_LENGTH)):
            try:
                outcome = _packed((pickle.loads(jobs.read(length))(), None))
            except Exception:
                outcome = _packed((None, traceback.format_exc()))
            line.sendall(outcome)


class _Worker:
    def __init__(self, niceness: int) -> None:
        self.line, theirs = socket.socketpair()
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self.process = multiprocessing.get_context("spawn").Process(
            target=_work, args=(theirs, list(registry.plugin_files), niceness), daemon=True
        )
        self.process.start()
        theirs.close()

    async def ask(self, job: Callable[[], T]) -> T:
        reader, writer = self.streams = self.streams or await asyncio.open_connection(sock=self.line)
        try:
            writer.write(_packed(job))
            length = int.from_bytes(await reader.readexactly(_LENGTH))
            result, crash = pickle.loads(await reader.readexactly(length))
        except (EOFError, OSError):
            raise LimitError(None, "this needs more memory than there is. Ask for less.") from None
        if crash:
            raise RuntimeError(crash)
        return cast(T, result)

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        (self.streams[1] if self.streams else self.line).close()


class Pool:
    """A few workers, started as they are needed. Cancelling `run` kills the process that was doing the job."""

    def __init__(
        self, niceness: int = 0, most_waiting: int = MOST_WAITING, deadline: float = DEADLINE
    ) -> None:
        self.niceness, self.most_waiting, self.deadline = niceness, most_waiting, deadline
        self._workers: set[_Worker] = set()
        self._idle: asyncio.LifoQueue[_Worker] = asyncio.LifoQueue()  # the last used has the warmest caches
        self._asking = 0

    def grow(self) -> None:
        self._workers.add(worker := _Worker(self.niceness))
        self._idle.put_nowait(worker)

    async def run(self, job: Callable[[], T]) -> T:
        """`job` is a function that can be pickled, with its arguments bound."""
        if self._asking >= WORKERS + self.most_waiting:
            raise Refusal(None, "too many long questions are waiting. Try again in a moment.", 429)
        self._asking += 1
        try:
            return await self._run_on(await self._take(), job)
        finally:
            self._asking -= 1

    async def _run_on(self, worker: _Worker, job: Callable[[], T]) -> T:
        try:
            async with asyncio.timeout(self.deadline):
                result = await worker.ask(job)
        except BaseException as fault:
            self._replace(worker)
            if isinstance(fault, TimeoutError):
                cause = f"this takes longer than the web's limit of {self.deadline:g} seconds"
                raise LimitError(None, f"{cause}. Ask less, or use the command line.") from None
            raise
        self._idle.put_nowait(worker)
        return result

    async def _take(self) -> _Worker:
        if not self._workers:
            self.grow()
        timer = asyncio.get_running_loop().call_later(_PATIENCE, self._grow_if_room)
        try:
            while not (worker := await self._idle.get()).process.is_alive():
                self._replace(worker)
        finally:
            timer.cancel()
        return worker

    def _grow_if_room(self) -> None:
        if len(self._workers) < WORKERS:
            self.grow()

    def _replace(self, worker: _Worker) -> None:
        if worker in self._workers:  # it is not, once the pool is closed
            self._workers.remove(worker)
            worker.stop()
            self.grow()

    def close(self) -> None:
        while self._workers:
            self._workers.pop().stop()
