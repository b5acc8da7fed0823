"""A proxy for a llama.cpp server that tightens each reply's schema, since a tiny model rambles.

    python benchmarks/short_replies.py SERVER_PORT OWN_PORT

Both are on loopback. The prompts and the replies pass through unchanged.
"""

import json
import sys
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TWO_ITEMS = {"opening", "body", "sentences", "repairs"}
LONG_TEXTS = {"text", "after"}


def tightened(schema: object, name: str = "") -> object:
    if not isinstance(schema, dict):
        return schema
    schema = {key: tightened(value, key) for key, value in schema.items()}
    if schema.get("type") == "array":
        schema["maxItems"] = min(schema["maxItems"], 2 if name in TWO_ITEMS else 1)
    elif schema.get("type") == "string" and "enum" not in schema:
        schema["maxLength"] = 160 if name in LONG_TEXTS else 50
    return schema


class Proxy(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        body["response_format"] = tightened(body["response_format"])
        server = HTTPConnection("127.0.0.1", int(sys.argv[1]))
        server.request("POST", self.path, json.dumps(body))
        reply = server.getresponse()
        self.send_response(reply.status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(reply.read())


if __name__ == "__main__":
    ThreadingHTTPServer(("127.0.0.1", int(sys.argv[2])), Proxy).serve_forever()
