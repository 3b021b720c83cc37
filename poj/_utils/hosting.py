"""What the explorer and `poj serve` share: a guarded Flask app, and Waitress to run it."""

from __future__ import annotations

import logging
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import TYPE_CHECKING, Any, Self

from poj.errors import InputError

if TYPE_CHECKING:
    from flask import Flask

LOOPBACK = "127.0.0.1"
MOST_CONNECTIONS = 200
# Above any app's own limit, so that a request which is somewhat too large gets the app's reason.
_LARGEST_BUFFERED = 32_000_000
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def local_app(largest_request: int) -> Flask:
    """Return an app that answers only to this computer's names, so no web page can pose as it."""
    from flask import Flask

    app = Flask("poj.web", static_folder=None)
    app.config["TRUSTED_HOSTS"] = [LOOPBACK, "localhost"]
    app.config["MAX_CONTENT_LENGTH"] = largest_request

    @app.after_request
    def with_headers(response: Any) -> Any:
        response.headers.update(_HEADERS)
        return response

    return app


def address_of(host: str) -> IPv4Address | IPv6Address:
    """A name is not looked up, since it could lead anywhere."""
    try:
        return ip_address(LOOPBACK if host == "localhost" else host)
    except ValueError:
        raise InputError(f"The host must be an IP address or localhost, not {host!r}.") from None


class Server:
    """Listens from when it is made, and answers within `run`. It logs no request.

    With several `threads`, the app must keep them from tokenising at once: its caches are shared.
    """

    def __init__(self, app: Flask, host: str = LOOPBACK, port: int = 0, threads: int = 1) -> None:
        from waitress.server import create_server

        ip = address_of(host)
        name, family = (f"[{ip}]", socket.AF_INET6) if ip.version == 6 else (ip, socket.AF_INET)
        try:
            listener = socket.create_server((str(ip), port), family=family)
        except OSError as error:
            raise InputError(
                f"Cannot listen there: {error.strerror}. Choose another port, or 0 for a free one."
            ) from error
        self.address = f"http://{name}:{listener.getsockname()[1]}"
        # Requests take turns at the models by design, so a queue is no cause to warn.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._channels: dict[int, Any] = {}
        self._waitress: Any = create_server(
            app,
            self._channels,
            sockets=[listener],
            threads=threads,
            connection_limit=MOST_CONNECTIONS + 2,  # Waitress counts its own two sockets.
            max_request_body_size=_LARGEST_BUFFERED,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    def run(self) -> None:
        """Answer until Ctrl+C or `stop`."""
        self._waitress.run()

    def stop(self) -> None:
        """End `run` from another thread."""
        self._waitress.trigger.pull_trigger(self._close)

    def _close(self) -> None:
        self._waitress.task_dispatcher.shutdown()
        for channel in list(self._channels.values()):
            channel.close()
