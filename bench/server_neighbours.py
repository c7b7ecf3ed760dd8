"""What one group's heavy work costs another: a quiet group's p99 while a busy one does one thing after another."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from itertools import count, cycle
from pathlib import Path
from random import Random

import httpx
from notes import vault
from server_battle import HEROES, muster
from server_load import Table, running, talemoot
from server_play import seat_group
from server_report import p99, report

from talemoot.server.backend import open_backend

SECONDS = 12
BETWEEN_SECONDS = 0.008
# Between one of the busy group's declarations or previews and the next, as between a fast typist's pauses.
BUSY_PAUSE_SECONDS = 0.12
ENTRIES, NOTES = 3000, 500
EXPORTS = ("archive", "book", "book?format=epub", "book?format=md", "chronicle", "chronicle?format=md", "notes/export")


async def _beside(quiet: Table, busy: Callable[[], Awaitable[object]] | None = None) -> float:
    """Only commands that began while the work was under way are counted. It is done again until there are enough."""
    taken, chance, end = [], Random(1), time.perf_counter() + SECONDS
    while time.perf_counter() < end:
        work = asyncio.ensure_future(busy() if busy else asyncio.sleep(SECONDS))
        while not work.done():
            taken.append(await quiet.play() * 1000)
            await asyncio.sleep(chance.random() * BETWEEN_SECONDS)
        await work
    return p99(taken)


async def measure_neighbours(folder: Path) -> None:
    async with open_backend(str(folder / "neighbours.db")) as backend:
        seated, long = await seat_group(backend, 100), await seat_group(backend, entries=ENTRIES)
    with running(*talemoot(folder / "neighbours.db")) as server:
        quiet, busy, battle = Table(server.port, seated), Table(server.port, long), await muster(server, HEROES)
        http = httpx.AsyncClient(
            base_url=f"http://127.0.0.1:{server.port}",
            cookies={f"seat_{long.id}": long.tokens[0]},
            trust_env=False,
            timeout=60,
        )
        # One seat may not export so often.
        numbers, savers = count(), cycle(long.tokens)

        async def save(path: str) -> bytes:
            cookie = {"Cookie": f"seat_{long.id}={next(savers)}"}
            return (await http.get(f"/g/{long.id}/{path}", headers=cookie)).raise_for_status().content

        async def export() -> None:
            for path in EXPORTS:
                await save(path)

        async def bring_in() -> None:
            answer = await http.post("/import", files={"file": ("story", archive)})
            assert answer.status_code == 303, answer.text

        async def bring_in_notes() -> None:
            (await http.post(f"/g/{long.id}/notes/import", content=folder_of_notes)).raise_for_status()

        async def preview_odds() -> None:
            text = f"/r {200 + next(numbers)}d100"
            await busy.request("POST", "/preview", 0, json.dumps({"id": "-", "text": text}))
            await asyncio.sleep(BUSY_PAUSE_SECONDS)

        async def fight() -> None:
            declaring = [(seat, f"/declare attack Bandit {seat}") for seat in range(1, HEROES + 1)]
            for seat, text in ((0, "/fight"), *declaring, (0, "/go"), (0, "/end-fight")):
                await battle.give(seat, text)
                await asyncio.sleep(BUSY_PAUSE_SECONDS)

        archive, folder_of_notes = await save("archive"), vault(NOTES)
        await quiet.open_pages()
        for _ in range(50):
            await quiet.play()
        alone = await _beside(quiet)
        for doing, work in (
            ("imports", bring_in),
            ("imports notes", bring_in_notes),
            ("exports", export),
            ("previews costly odds", preview_odds),
            ("fights that battle", fight),
        ):
            report(
                f"A quiet group's p99 while another {doing}", await _beside(quiet, work), alone, "ms", "alone", most=2
            )
        await http.aclose()
        for table in (quiet, busy, battle):
            table.close()
