"""Replies kept for a while, one file each."""

import json
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from secrets import token_hex

from earned import settings
from earned.net.messages import Reply, Request

FRESH_SECONDS = 3600
KEPT_HEADERS = ("content-type", "link")


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        for file in folder.glob("*"):
            with suppress(OSError):
                if not _is_fresh(file):
                    file.unlink()

    def find(self, request: Request) -> Reply | None:
        file = self._file(request)
        try:
            head, _, data = file.read_bytes().partition(b"\n")
            return Reply(**json.loads(head), data=data) if _is_fresh(file) else None
        except (OSError, ValueError):
            return None

    def keep(self, request: Request, reply: Reply) -> None:
        headers = {name: reply.headers[name] for name in KEPT_HEADERS if name in reply.headers}
        head = json.dumps({"url": reply.url, "status": reply.status, "headers": headers})
        staged = self._folder / token_hex(8)
        with suppress(OSError):  # A full disk costs only the cache.
            settings.home().mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            staged.write_bytes(head.encode() + b"\n" + reply.data)
            staged.replace(self._file(request))

    def _file(self, request: Request) -> Path:
        return self._folder / sha256(json.dumps([request.url, request.json]).encode()).hexdigest()


def _is_fresh(file: Path) -> bool:
    return time.time() - file.stat().st_mtime < FRESH_SECONDS
