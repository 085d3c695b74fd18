"""The application: its routes, behind the guard."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

from gambeson.errors import GambesonError
from gambeson.web import board, bundle, fights, imports, pages, panels, questions, schema
from gambeson.web.guard import Guard
from gambeson.web.refusals import Refusal, refused
from gambeson.web.site import Site


def make_app(site: Site | None = None) -> FastAPI:
    site, tag = site or Site(), f'"{bundle.edition()}"'

    @asynccontextmanager
    async def running(app: FastAPI) -> AsyncIterator[None]:
        app.state.script = asyncio.create_task(site.workers.run(bundle.chart_script))
        yield
        app.state.script.cancel()
        site.workers.close()

    async def chart_script(request: Request) -> Response:
        if request.headers.get("if-none-match") == tag:
            return Response(status_code=304)
        script = await asyncio.shield(request.app.state.script)
        return Response(script, headers={"etag": tag}, media_type="text/javascript")

    app = FastAPI(lifespan=running, openapi_url=None, redirect_slashes=False)
    app.state.site = site
    for module in (schema, fights, imports, questions, board, panels):
        app.include_router(module.router)
    app.add_api_route("/vega.js", chart_script)
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and a module would not load
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    app.include_router(pages.router)
    app.add_exception_handler(GambesonError, refused)
    app.add_exception_handler(HTTPException, _no_route)
    app.add_middleware(Guard, sharing=site.sharing)
    return app


def _no_route(request: Request, fault: Exception) -> Response:
    assert isinstance(fault, HTTPException)
    cause = (
        f"this address takes no {request.method}." if fault.status_code == 405 else "there is nothing here."
    )
    return refused(request, Refusal(None, cause, fault.status_code))
