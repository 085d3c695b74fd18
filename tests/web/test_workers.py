import asyncio
import os
import time
from functools import partial

import pytest

from gambeson import LimitError
from gambeson.server import asgi, workers
from gambeson.server.workers import Pool
from gambeson.web.routes import Refusal


def test_work_is_stopped_at_the_deadline_or_when_its_asker_leaves(monkeypatch):
    async def leaving():
        return {"type": "http.disconnect"}

    async def play():
        pool = Pool()
        first = await pool.run(os.getpid)
        assert first == await pool.run(os.getpid) != os.getpid()
        monkeypatch.setattr(asgi, "GRACE", 0)
        with pytest.raises(Refusal, match="withdrawn"):
            await asgi._while_wanted(pool.run(partial(time.sleep, 60)), leaving)
        assert await pool.run(os.getpid) != first
        pool.deadline = 0.3
        with pytest.raises(LimitError, match=r"limit of 0\.3 seconds"):
            await pool.run(partial(time.sleep, 60))
        pool.close()

    asyncio.run(play())


def test_the_queue_is_bounded(monkeypatch):
    monkeypatch.setattr(workers, "WORKERS", 1)

    async def crowd():
        pool = Pool(most_waiting=1)
        results = await asyncio.gather(
            *(pool.run(partial(abs, -n)) for n in (1, 2, 3)), return_exceptions=True
        )
        pool.close()
        return results

    one, two, refused = asyncio.run(crowd())
    assert (one, two, refused.status) == (1, 2, 429)
