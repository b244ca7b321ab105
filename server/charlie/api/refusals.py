"""Refusals as HTTP responses."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from charlie.core.errors import CharlieError
from charlie.core.problems import explain
from charlie.house.errors import Refused
from charlie.house.metrics import REFUSED

_STATUS = {
    "bad_token": 401,
    "bad_login": 401,
    "foreign_origin": 403,
    "not_allowed": 403,
    "no_such_table": 404,
    "no_such_tournament": 404,
    "no_such_entrant": 404,
    "too_slow": 408,
    "name_taken": 409,
    "not_broke": 409,
    "wrong_state": 409,
    "tournament_full": 409,
    "too_large": 413,
    "rate_limited": 429,
    "too_many_tables": 429,
    "unavailable": 503,
}
_HTTP_CODES = {404: "not_found", 405: "method_not_allowed"}


def refusal(code: str, message: str, status: int | None = None) -> JSONResponse:
    REFUSED.labels(code).inc()
    # A message may quote a lone surrogate, which UTF-8 cannot carry.
    message = message.encode(errors="replace").decode()
    status = status or _STATUS.get(code, 422)
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return JSONResponse({"error": {"code": code, "message": message}}, status, headers)


def answer_refusals(app: FastAPI) -> None:
    """Give every refusal the same body."""

    @app.exception_handler(CharlieError)
    @app.exception_handler(Refused)
    async def refused(_: Request, error: CharlieError | Refused) -> JSONResponse:
        return refusal(error.code, str(error))

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        problems = error.errors()
        if problems[0]["type"] == "json_invalid" or len(problems[0]["loc"]) == 1:
            return refusal("bad_request", "the body must be a JSON object, as application/json")
        return refusal("bad_request", explain(problems, skip=1))

    @app.exception_handler(HTTPException)
    async def failed(_: Request, error: HTTPException) -> JSONResponse:
        code = _HTTP_CODES.get(error.status_code, "bad_request")
        response = refusal(code, error.detail, error.status_code)
        response.headers.update(error.headers or {})
        return response
