"""The baseline: the same web stack and options, doing only a durable commit and a fan-out."""

import asyncio
import gc
import json
import socket
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress

import uvicorn
from fastapi import FastAPI, WebSocket, WebSocketDisconnect
from pydantic import BaseModel
from sqlalchemy import Column, MetaData, Table, Text, create_engine, event, insert
from starlette.responses import JSONResponse

from talemoot.web.config import Config
from talemoot.web.server import uvicorn_options

engine = create_engine(f"sqlite:///{sys.argv[1]}")
commands = Table(
    "commands",
    MetaData(),
    Column("group_id", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("body", Text),
)
pages: dict[str, set[WebSocket]] = defaultdict(set)
waiting: asyncio.Queue = asyncio.Queue()


@event.listens_for(engine, "connect")
def make_durable(connection, record):
    for pragma in ("journal_mode=WAL", "synchronous=FULL"):
        connection.execute(f"PRAGMA {pragma}")


def commit(rows):
    with engine.begin() as connection:
        connection.execute(insert(commands), rows)


async def commit_whatever_waits():
    thread = ThreadPoolExecutor(1)
    while True:
        batch = [await waiting.get(), *(waiting.get_nowait() for _ in range(waiting.qsize()))]
        await asyncio.get_running_loop().run_in_executor(thread, commit, [row for row, _ in batch])
        for _, done in batch:
            done.set_result(None)


@asynccontextmanager
async def lifespan(app):
    commands.metadata.create_all(engine)
    writer = asyncio.create_task(commit_whatever_waits())
    yield
    writer.cancel()


app = FastAPI(lifespan=lifespan)


class Given(BaseModel):
    id: str
    text: str


@app.post("/g/{group}/do")
async def do(group: str, body: Given):
    message, done = json.dumps({"text": body.text}), asyncio.get_running_loop().create_future()
    waiting.put_nowait(({"group_id": group, "id": body.id, "body": message}, done))
    await done
    for page in pages[group]:
        await page.send_text(message)
    return JSONResponse({"said": body.text})


@app.websocket("/g/{group}/live")
async def live(page: WebSocket, group: str):
    await page.accept()
    await page.send_text("{}")
    pages[group].add(page)
    with suppress(WebSocketDisconnect):
        await page.receive_text()
    pages[group].discard(page)


if __name__ == "__main__":
    options = uvicorn_options(Config())
    options.app = app
    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"Listening at http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    # Talemoot's way with the collector would leave this server some garbage, and so flatter Talemoot.
    gc.collect()
    gc.freeze()
    gc.set_threshold(500, 1, 5000)
    uvicorn.Server(options).run([listener])
