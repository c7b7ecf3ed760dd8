"""Every way of failing, as a code and a sentence: in JSON for scripts, and as a page for people."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from talemoot.cards.json import card_to_json
from talemoot.cards.parts import Unconfirmed
from talemoot.cards.words import shortened, tidy
from talemoot.engine.edits import Conflict
from talemoot.refusal import Refusal
from talemoot.web.rates import TooSoon
from talemoot.web.render import page

_STATUS = {
    "signed_out": 401,
    "forbidden": 403,
    "bad_invite": 404,
    "stale": 409,
    "changed": 409,
    "unconfirmed": 409,
    "name_taken": 409,
    "rate_limited": 429,
    "unavailable": 503,
    "unreadable": 409,
}
_CODES = {400: "bad_request", 404: "not_found", 405: "wrong_method", 413: "too_large", 429: "rate_limited"}


CRASHED = "Something went wrong on the server, and nothing was changed."


class Unread(HTTPException):
    """A refusal to read a body. FastAPI turns any other exception that it meets there into a 400."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(status_of(refusal), refusal.message)
        self.refusal = refusal


def status_of(refusal: Refusal) -> int:
    return _STATUS.get(refusal.code, 400)


def _answer(request: Request, status: int, code: str, message: str, **more: object) -> Response:
    message = tidy(message)
    if "text/html" in request.headers.get("accept", "") and not request.url.path.startswith("/api/"):
        return page("sorry.html", status, message=message)
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "1"}}.get(status)
    return JSONResponse({"code": code, "message": message, **more}, status, headers)


def _way_on(refusal: Refusal) -> dict[str, object]:
    if isinstance(refusal, Conflict):
        return {"theirs": refusal.theirs, "seen": refusal.seen}
    return {"card": card_to_json(refusal.shown)} if isinstance(refusal, Unconfirmed) else {}


def answer_to(request: Request, error: Exception) -> Response:
    match error.refusal if isinstance(error, Unread) else error:
        case Refusal() as refusal:
            response = _answer(request, status_of(refusal), refusal.code, refusal.message, **_way_on(refusal))
            if isinstance(refusal, TooSoon):
                response.headers["Retry-After"] = str(refusal.seconds)
        case HTTPException(status_code=status, detail=detail, headers=headers):
            message = "There is nothing at this address: check the link." if status == 404 else detail
            response = _answer(request, status, _CODES.get(status, "bad_request"), message)
            response.headers.update(headers or {})
        case RequestValidationError() as malformed:
            first = malformed.errors()[0]
            where = shortened(".".join(map(str, first["loc"])))
            response = _answer(request, 422, "bad_request", f"Mend the request's {where}: {first['msg']}.")
        case _:
            response = _answer(request, 500, "server_error", CRASHED)
    return response


def install(app: FastAPI) -> None:
    async def handle(request: Request, error: Exception) -> Response:
        return answer_to(request, error)

    for kind in (Refusal, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, handle)
