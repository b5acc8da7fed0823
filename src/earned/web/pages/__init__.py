"""The pages. They only read; every change goes through the REST API."""

from pathlib import Path

import font_source_sans_pro
import font_source_serif_pro
from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from earned.web.pages import applications, check, resumes, settings, start


def add_pages(app: FastAPI) -> None:
    for screen in (start, applications, resumes, check, settings):
        app.include_router(screen.router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=Path(__file__).parents[1] / "static"))
    app.mount("/fonts/sans", StaticFiles(directory=font_source_sans_pro.font_directory))
    app.mount("/fonts/serif", StaticFiles(directory=font_source_serif_pro.font_directory))
