"""Long work goes to other processes, so that it cannot stall the table and can be stopped at any point."""

import asyncio
import multiprocessing
import os
import signal
import traceback
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar

from gambeson.errors import GambesonError, LimitError
from gambeson.plugins import registry
from gambeson.web.refusals import Refusal

WORKERS, MOST_WAITING, DEADLINE = 2, 30, 60.0
_GRACE = 1.5  # seconds: shorter work is cheaper to finish than to stop, since a new process must start

T = TypeVar("T")
Job = Callable[[], T]  # a function that can be pickled, with its arguments bound
Gone = Callable[[], Awaitable[bool]] | None


def _work(pipe: Any, plugins: list[Path]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server hears Ctrl-C, and stops its workers
    if hasattr(os, "nice"):
        os.nice(5)
    for plugin in plugins:
        registry.load_plugin(plugin)
    with suppress(EOFError, OSError):
        while True:
            job = pipe.recv()
            try:
                pipe.send((job(), None))
            except GambesonError as fault:
                pipe.send((None, fault))
            except Exception:
                pipe.send((None, RuntimeError(traceback.format_exc())))


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.plugins = list(registry.plugin_files)
        self.process = context.Process(target=_work, args=(theirs, self.plugins), daemon=True)
        self.process.start()
        theirs.close()

    def ask(self, job: Job[Any]) -> tuple[Any, Exception | None]:
        try:
            self.pipe.send(job)
            return self.pipe.recv()  # type: ignore[no-any-return]
        except (EOFError, OSError):
            return None, LimitError(None, "this question needs more memory than there is. Ask a smaller one.")

    def stop(self) -> None:
        self.process.kill()
        self.process.join()


class Workers:
    def __init__(self, deadline: float = DEADLINE) -> None:
        self.deadline = deadline
        self._idle: list[_Worker] = []
        self._places = asyncio.Semaphore(WORKERS)
        self._asking = 0

    async def run(self, job: Job[T], gone: Gone = None) -> T:
        """The job's result. It is stopped at the deadline, or once its asker has `gone`."""
        if self._asking >= WORKERS + MOST_WAITING:
            raise Refusal(None, "too many long questions are waiting. Try again in a moment.", 429)
        self._asking += 1
        try:
            async with self._places:
                if gone and await gone():
                    raise Refusal(None, "the question was withdrawn.", 408)
                result, fault = await self._watched(job, gone)
        finally:
            self._asking -= 1
        if fault:
            raise fault
        return result

    def _take(self) -> _Worker:
        while self._idle:
            worker = self._idle.pop()
            if worker.process.is_alive() and worker.plugins == registry.plugin_files:
                return worker
            worker.stop()
        return _Worker()

    async def _watched(self, job: Job[T], gone: Gone) -> tuple[T, Exception | None]:
        worker, began = self._take(), monotonic()
        work = asyncio.ensure_future(asyncio.to_thread(worker.ask, job))
        try:
            while not (await asyncio.wait([work], timeout=0.2))[0]:
                if monotonic() - began > self.deadline:
                    cause = f"this takes longer than the web's limit of {self.deadline:g} seconds"
                    raise LimitError(None, f"{cause}. Ask less, or use the command line.")
                if gone and monotonic() - began > _GRACE and await gone():
                    raise Refusal(None, "the question was withdrawn.", 408)
        except BaseException:
            worker.stop()
            raise
        self._idle.append(worker)
        return work.result()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().stop()
