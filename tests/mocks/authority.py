"""Stands in front of pebble, and adds the habits of Let's Encrypt that pebble lacks.

A challenge stays pending for a while, and posting it again meanwhile is answered with 409. One
nonce is refused. It prints "validation", "conflict" or "failure" for each of those.

Usage: authority.py [hasty] PORT PEBBLES_PORT FOLDER. FOLDER has ca.pem, site.pem and site.key.
A hasty one instead answers a posted challenge with its failure, as pebble sometimes does.
"""

import json
import ssl
import sys
import time
from http import HTTPStatus
from http.client import HTTPSConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

IS_HASTY = sys.argv[1] == "hasty"
SECONDS_PENDING = 0 if IS_HASTY else 3
PORT, PEBBLES_PORT, FOLDER = int(sys.argv[-3]), int(sys.argv[-2]), sys.argv[-1]
PASSED_ON = ("Content-Type", "Link", "Location", "Replay-Nonce")

Answer = tuple[int, dict[str, str], bytes]


class Ledger:
    def __init__(self) -> None:
        self.pending_until = 0.0
        self.has_refused_nonce = False
        self.failed: set[str] = set()

    def is_pending(self) -> bool:
        return time.monotonic() < self.pending_until


ledger = Ledger()


def as_if_pending(resource: dict[str, Any]) -> dict[str, Any]:
    for part in [resource, *resource.get("challenges", [])]:
        part["status"] = "pending"
        part.pop("error", None)
    return resource


class Authority(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def ask_pebble(self, method: str, path: str, body: bytes) -> Answer:
        trust = ssl.create_default_context(cafile=f"{FOLDER}/ca.pem")
        pebble = HTTPSConnection("localhost", PEBBLES_PORT, context=trust)
        # Pebble writes its addresses from Host, so they all lead back here.
        pebble.request(method, path, body, dict(self.headers.items()) if body else self.names())
        answer = pebble.getresponse()
        headers = {name: value for name in PASSED_ON if (value := answer.getheader(name))}
        return answer.status, headers, answer.read()

    def names(self) -> dict[str, str]:
        return {name: self.headers[name] for name in ("Host", "User-Agent")}

    def problem(self, status: int, kind: str) -> Answer:
        _, headers, _ = self.ask_pebble("HEAD", "/nonce-plz", b"")
        problem = {"type": f"urn:ietf:params:acme:error:{kind}", "detail": kind, "status": status}
        headers["Content-Type"] = "application/problem+json"
        return status, headers, json.dumps(problem).encode()

    def answer(self, body: bytes) -> Answer:
        kind = self.path.split("/")[1]
        if kind == "finalize-order" and not ledger.has_refused_nonce:
            ledger.has_refused_nonce = True
            return self.problem(HTTPStatus.BAD_REQUEST, "badNonce")
        if kind == "chalZ" and ledger.is_pending():
            print("conflict", flush=True)
            return self.problem(HTTPStatus.CONFLICT, "conflict")
        if kind == "chalZ":
            print("validation", flush=True)
            ledger.pending_until = time.monotonic() + SECONDS_PENDING

        status, headers, content = self.ask_pebble(self.command, self.path, body)
        if status != HTTPStatus.OK or kind not in ("authZ", "chalZ", "my-order"):
            return status, headers, content
        resource = json.loads(content)
        if IS_HASTY and kind == "chalZ":
            resource["status"] = "invalid"
            resource["error"] = {"type": "urn:ietf:params:acme:error:unauthorized", "status": 403}
            return status, headers, json.dumps(resource).encode()
        if ledger.is_pending():
            return status, headers, json.dumps(as_if_pending(resource)).encode()
        if kind == "authZ" and resource["status"] == "invalid" and self.path not in ledger.failed:
            ledger.failed.add(self.path)
            print("failure", flush=True)
        return status, headers, content

    def serve(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, headers, content = self.answer(body)
        self.send_response(status)
        for name, value in {**headers, "Content-Length": str(len(content))}.items():
            self.send_header(name, value)
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_HEAD = do_POST = serve


def main() -> None:
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(f"{FOLDER}/site.pem", f"{FOLDER}/site.key")
    server = ThreadingHTTPServer(("127.0.0.1", PORT), Authority)
    server.socket = tls.wrap_socket(server.socket, server_side=True)
    server.serve_forever()


if __name__ == "__main__":
    main()
