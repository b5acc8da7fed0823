"""The real app on a real port, in this process, so that the stand-in services reach it."""

import socket
from threading import Thread

import uvicorn

from earned.web.app import create_app


class Server:
    def __init__(self, models, port: int = 0) -> None:
        self.models, self.port = models, port
        self.start()
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self) -> None:
        """A new app each time, which knows only what the last one stored."""
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        config = uvicorn.Config(
            create_app(self.models), log_config=None, ws="none", timeout_graceful_shutdown=1
        )
        self._server = uvicorn.Server(config)
        self._thread = Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._server.should_exit = True
        self._thread.join()
