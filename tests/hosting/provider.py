"""An OpenID Connect provider on loopback, which holds its client to the standard."""

import json
import time
from base64 import b64encode, urlsafe_b64encode
from functools import cache
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from secrets import token_urlsafe
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey

CLIENT, SECRET = "earned-test", "a-secret-for-tests-only"


@cache
def key(owner: str) -> RSAKey:
    return RSAKey.generate_key(2048, {"kid": "current"})


class Provider:
    """Whoever is named by `login_hint` signs in at once. `claims` overrides their ID token's."""

    def __init__(self) -> None:
        self.claims: dict[str, object] = {}
        self.signer = "provider"
        self._codes: dict[str, dict[str, str]] = {}
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler(self))
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def settings(self, public_url: str) -> dict[str, str]:
        return {
            "EARNED_PUBLIC_URL": public_url,
            "EARNED_OIDC_ISSUER": self.url,
            "EARNED_OIDC_CLIENT_ID": CLIENT,
            "EARNED_OIDC_CLIENT_SECRET": SECRET,
        }

    def metadata(self) -> dict[str, object]:
        return {
            "issuer": self.url,
            "authorization_endpoint": f"{self.url}/authorize",
            "token_endpoint": f"{self.url}/token",
            "jwks_uri": f"{self.url}/keys",
            "id_token_signing_alg_values_supported": ["RS256"],
        }

    def authorize(self, asked: dict[str, str]) -> str:
        assert (asked["client_id"], asked["response_type"]) == (CLIENT, "code")
        self._codes[code := token_urlsafe()] = asked
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"

    def token(self, form: dict[str, str], authorization: str) -> dict[str, object] | None:
        asked = self._codes.pop(form["code"], None)
        proof = urlsafe_b64encode(sha256(form["code_verifier"].encode()).digest()).rstrip(b"=")
        if (
            asked is None
            or authorization != f"Basic {b64encode(f'{CLIENT}:{SECRET}'.encode()).decode()}"
            or (asked["code_challenge"], asked["redirect_uri"])
            != (proof.decode(), form["redirect_uri"])
        ):
            return None
        name, now = asked.get("login_hint", "noor"), int(time.time())
        claims = {"iss": self.url, "aud": CLIENT, "iat": now, "exp": now + 300, "sub": name}
        claims |= {"nonce": asked["nonce"], "email": f"{name}@example.com", "email_verified": True}
        header = {"alg": "RS256", "kid": "current"}
        signed = jwt.encode(header, claims | self.claims, key(self.signer))
        return {"access_token": token_urlsafe(), "token_type": "Bearer", "id_token": signed}


def _handler(provider: Provider) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            address = urlsplit(self.path)
            if address.path == "/authorize":
                self.reply(302, {}, Location=provider.authorize(dict(parse_qsl(address.query))))
            elif address.path == "/keys":
                self.reply(200, {"keys": [key("provider").as_dict(private=False)]})
            elif address.path == "/.well-known/openid-configuration":
                self.reply(200, provider.metadata())
            else:
                self.reply(404, {})

        def do_POST(self) -> None:
            form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
            token = provider.token(form, self.headers["Authorization"])
            self.reply(200 if token else 400, token or {"error": "invalid_grant"})

        def reply(self, status: int, body: object, **headers: str) -> None:
            self.send_response(status)
            for name, value in {"Content-Type": "application/json", **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *arguments: object) -> None:
            pass

    return Handler
