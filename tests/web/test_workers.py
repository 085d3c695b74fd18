import asyncio
import os
import time
from functools import partial

import pytest

from gambeson import GambesonError, LimitError
from gambeson.web import workers
from gambeson.web.workers import Workers


def test_work_is_stopped_at_the_deadline_or_when_its_asker_leaves(monkeypatch):
    async def gone_after_starting(asked=[]):  # noqa: B006
        asked.append(True)
        return len(asked) > 1

    async def play():
        pool = Workers()
        first = await pool.run(os.getpid)
        assert first == await pool.run(os.getpid) != os.getpid()
        pool.deadline = 0.3
        with pytest.raises(LimitError, match=r"limit of 0\.3 seconds"):
            await pool.run(partial(time.sleep, 60))
        pool.deadline = 60
        monkeypatch.setattr(workers, "_GRACE", 0)
        with pytest.raises(GambesonError, match="withdrawn"):
            await pool.run(partial(time.sleep, 60), gone_after_starting)
        assert await pool.run(os.getpid) != first
        pool.close()

    asyncio.run(play())


def test_the_queue_is_bounded(monkeypatch):
    monkeypatch.setattr(workers, "WORKERS", 1)
    monkeypatch.setattr(workers, "MOST_WAITING", 1)

    async def crowd():
        pool = Workers()
        results = await asyncio.gather(
            *(pool.run(partial(abs, -n)) for n in (1, 2, 3)), return_exceptions=True
        )
        pool.close()
        return results

    one, two, refused = asyncio.run(crowd())
    assert (one, two, refused.status) == (1, 2, 429)
