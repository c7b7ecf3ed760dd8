import asyncio

import pytest

from talemoot.web.eagerly import eagerly


def test_work_that_need_not_wait_is_done_on_the_spot_and_other_work_goes_on_where_it_stopped():
    async def run():
        done, gates = [], [asyncio.Event(), asyncio.Event()]

        async def work():
            for number, gate in enumerate(gates):
                done.append(number)
                await gate.wait()
            done.append("all")

        rest = eagerly(work())
        assert done == [0]
        gates[0].set()
        asyncio.get_running_loop().call_soon(gates[1].set)
        await rest
        assert done == [0, 1, "all"]
        assert eagerly(work()) is None
        assert done == [0, 1, "all"] * 2

    asyncio.run(run())


def test_work_that_is_given_up_is_cleaned_up():
    async def run():
        cleaned = []

        async def work():
            try:
                await asyncio.Event().wait()
            finally:
                cleaned.append(True)

        with pytest.raises(TimeoutError):
            async with asyncio.timeout(0):
                await eagerly(work())
        assert cleaned

    asyncio.run(run())
