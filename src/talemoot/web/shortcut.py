"""The two routes that carry play, reached without the router and the layers around it, which cost more than a command."""

import re

from fastapi import FastAPI
from starlette.requests import Request
from starlette.routing import Route
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket

from talemoot.web.errors import answer_to
from talemoot.web.live import live
from talemoot.web.table import do

_PLAY = re.compile(r"/g/(\w+)/(do|live)")
_DO = Route("/g/{group}/do", do)


class Shortcut:
    def __init__(self, routes: FastAPI) -> None:
        self.routes = routes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = _PLAY.fullmatch(scope.get("path", ""))
        if not found or scope.get("method") != ("POST" if found[2] == "do" else None):
            return await self.routes(scope, receive, send)
        scope["path_params"] = {"group": found[1]}
        if found[2] == "live":
            return await live(WebSocket(scope, receive, send))
        scope["route"], request = _DO, Request(scope, receive)
        try:
            response = await do(request)
        except Exception as error:
            response = answer_to(request, error)
            if response.status_code == 500:
                await response(scope, receive, send)
                raise
        return await response(scope, receive, send)
