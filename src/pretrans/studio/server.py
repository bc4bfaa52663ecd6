"""The web server, and the checks that keep everyone but its user out."""

import errno
import logging
import secrets
import socket
from pathlib import Path

from flask import Flask, Response, jsonify, request, send_from_directory
from waitress.server import create_server
from werkzeug.exceptions import Forbidden, HTTPException

from pretrans.errors import PretransError
from pretrans.studio.routes import api_routes
from pretrans.studio.session import StudioSession
from pretrans.studio.start import FirstScreen

HOST = "127.0.0.1"
# The same port each time keeps what the browser has stored, such as text that it could not send.
USUAL_PORTS = range(8750, 8770)
PAGE = Path(__file__).with_name("page")
MAX_REQUEST = 2**30  # bytes, for a corpus that is chosen in the browser
# Windows takes these from its registry, where .js is often text/plain, and browsers then refuse it.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
HEADERS = {
    # CodeMirror writes its own style sheet into the page, with the underlines as images.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline';"
    " img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # the address holds the token
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def create_app(session: StudioSession, first_screen: FirstScreen, token: str, port: int) -> Flask:
    """Return the application, which answers only under /TOKEN/, to its own pages."""
    app = Flask(__name__, static_folder=None)
    app.json.ensure_ascii = app.json.sort_keys = False  # type: ignore[attr-defined]
    hosts = {f"{name}:{port}" for name in (HOST, "localhost")}

    @app.before_request
    def refuse_strangers() -> None:
        host = request.headers.get("Host", "")
        if host not in hosts:  # a site can point its own name at this computer
            raise Forbidden(f"The studio answers only at {HOST}:{port}.")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            raise Forbidden("The studio answers only its own page.")
        if not secrets.compare_digest(request.path.split("/")[1].encode(), token.encode()):
            raise Forbidden("Open the whole address that `pretrans studio` printed.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.errorhandler(Exception)
    def explain(error: Exception) -> tuple[Response, int]:
        if isinstance(error, Forbidden):
            return Response(error.description, mimetype="text/plain"), 403
        if isinstance(error, HTTPException):
            return jsonify(error=error.description), error.code or 400
        if isinstance(error, OSError):
            error = PretransError(error.strerror or str(error), error.filename)
        if isinstance(error, PretransError):
            return jsonify(error=session.message_of(error)), 400
        app.logger.error("A request failed", exc_info=error)
        return jsonify(error=f"The studio has a fault: {error!r}. Your text is kept."), 500

    @app.get(f"/{token}/")
    @app.get(f"/{token}/<path:name>")
    def page_file(name: str = "index.html") -> Response:
        return send_from_directory(PAGE, name, mimetype=MEDIA_TYPES.get(Path(name).suffix))

    app.register_blueprint(api_routes(session, first_screen), url_prefix=f"/{token}/api")
    return app


class StudioServer:
    """Listens on the loopback from the moment it is made. `address` has the token in it."""

    def __init__(
        self, session: StudioSession, first_screen: FirstScreen, port: int | None = None
    ) -> None:
        """`port` 0 is any free port, and None is the first free one of the usual ports."""
        listener = _listen(port)
        port, token = listener.getsockname()[1], secrets.token_urlsafe(18)
        self.address = f"http://{HOST}:{port}/{token}/"
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a queue is no news here
        self._server = create_server(
            create_app(session, first_screen, token, listener.getsockname()[1]),
            sockets=[listener],
            threads=8,
            max_request_body_size=MAX_REQUEST,
        )

    def run(self) -> None:
        """Answer requests until the process is interrupted."""
        self._server.run()


def _listen(port: int | None) -> socket.socket:
    for candidate in [*USUAL_PORTS, 0] if port is None else [port]:
        try:
            return socket.create_server((HOST, candidate))
        except OSError as error:
            reason = "in use" if error.errno == errno.EADDRINUSE else "not allowed"
    raise PretransError(f"port {port} is {reason}. Choose another with --port, or leave it out.")
