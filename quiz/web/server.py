"""Serve the page on the loopback interface.

The server runs a learner's code, so it accepts requests only from the page that it served.
"""

import json
import os
import re
import secrets
import sys
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs

from logreg_ref.display.page import report_page
from logreg_ref.porting.process import run_port

from .course import Course
from .course_page import course_page
from .handler import Handler

# The ports are fixed, and tried in turn, because a browser stores work apart for each port.
PORTS = range(8642, 8652)
MAX_REQUEST = 2_000_000  # bytes
EXERCISE_SECONDS = 15

_CHILD = f"""
import os, sys
root, server, course = sys.argv[1:]
sys.path.insert(0, root)
from logreg_ref.porting.process import end_with
end_with(int(server), {EXERCISE_SECONDS})
from quiz.web.handler import handler_for
print("\\n" + handler_for(course)(input()), flush=True)
os._exit(0)
"""
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]+)?", re.IGNORECASE)
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "connect-src 'self'; frame-ancestors 'none'"
)


class Server(ThreadingHTTPServer):
    # On Windows, reusing an address would let two servers share a port.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, course: Course, port: int) -> None:
        super().__init__(("127.0.0.1", port), Visit)
        self.course = course
        self.handler = Handler(course)
        self.token = secrets.token_urlsafe(24)
        self.page = course_page(course, {"token": self.token})
        advice = [course.speaking(lang).say("old_address") for lang in course.languages]
        self.refusal = report_page(course.say("brand"), advice)
        self.address = f"http://127.0.0.1:{self.server_port}/?token={self.token}"

    def answer(self, request: str) -> str:
        """Answer a request. A learner's code may hang or crash, so it runs in a child process."""
        fields = json.loads(request)
        if fields.get("action") != "exercise":
            return self.handler(request)
        course = json.dumps(self.course._replace(homework=""))
        root = str(Path(__file__).parents[2])
        command = [sys.executable, "-P", "-c", _CHILD, root, str(os.getpid()), course]
        child = run_port(command, json.dumps(fields) + "\n", EXERCISE_SECONDS)
        reply = child.output.rstrip().rpartition("\n")[2]
        if reply.startswith('{"'):
            return reply
        lang = fields.get("lang", self.course.lang)
        return json.dumps({"error": self.course.speaking(lang).say("stopped")})


class Visit(BaseHTTPRequestHandler):
    server: Server
    timeout = 30
    # A moving figure sends many small requests, so a connection is kept, and nothing waits in it.
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        if self._is_ours():
            self._send(HTTPStatus.OK, self.server.page, "text/html")

    def do_POST(self) -> None:
        if not self._is_ours():
            return
        length = self.headers.get("Content-Length", "")
        if not (length.isdecimal() and len(length) < 9 and int(length) <= MAX_REQUEST):
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
            return
        try:
            request = self.rfile.read(int(length)).decode()
            self._send(HTTPStatus.OK, self.server.answer(request), "application/json")
        except (ValueError, AttributeError, RecursionError):
            self.send_error(HTTPStatus.BAD_REQUEST)

    def _is_ours(self) -> bool:
        """Refuse another host or origin, a request with no token, and any path but the page's."""
        path, _, query = self.path.partition("?")
        token = parse_qs(query).get("token", [""])[0]
        if not self._is_local() or not self._is_token(token):
            self._send(HTTPStatus.FORBIDDEN, self.server.refusal, "text/html")
        elif path != "/":
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            return True
        return False

    def _is_local(self) -> bool:
        """Say whether the browser asked for this machine. A forwarded port may have any number."""
        host = self.headers.get("Host", "")
        is_same_origin = self.headers["Origin"] in (None, f"http://{host}")
        return is_same_origin and _LOOPBACK.fullmatch(host) is not None

    def _is_token(self, token: str) -> bool:
        return secrets.compare_digest(token.encode(), self.server.token.encode())

    def _send(self, status: HTTPStatus, text: str, kind: str) -> None:
        content = text.encode(errors="replace")
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Content-Security-Policy", _POLICY)
        self.send_header("Cache-Control", "no-store")
        if status is not HTTPStatus.OK:  # The body of a refused request has not been read.
            self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(content)

    def handle(self) -> None:
        with suppress(ConnectionError):  # A tab may be closed at any moment.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal quiet, and the token out of any log."""
