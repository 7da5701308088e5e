import contextlib

import pytest

from app.llm.connect import connect
from tests.support.waiting import run


@pytest.fixture
def with_provider(settings, quick_retries):
    """Runs a coroutine function, given one worker's provider."""

    async def use(action):
        async with contextlib.aclosing(connect(settings)) as provider:
            return await action(provider)

    return lambda action: run(use(action))
