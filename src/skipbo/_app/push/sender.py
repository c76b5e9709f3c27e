"""Encrypts a message for one device, signs it, and posts it to that device's push service."""

import json
import time
from collections.abc import Mapping

import httpx
import jwt
from cryptography.hazmat.primitives import serialization
from webpush import WebPush, WebPushSubscription
from webpush.vapid import VAPID

from skipbo._tables.model.keys import digest

PATIENCE = 10  # seconds
_KEPT_SECONDS = 3 * 24 * 3600  # by the service, for a phone that is off
_SIGNED_SECONDS = 12 * 3600


def new_key() -> str:
    return str(VAPID.generate_keys()[0].decode())


class Sender:
    def __init__(self, pem: str, public_url: str | None) -> None:
        public = serialization.load_pem_private_key(pem.encode(), None).public_key()
        public_pem = public.public_bytes(
            serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
        )
        self.public_key: str = VAPID.get_application_server_key(public)
        self._pem = pem
        self._push = WebPush(pem.encode(), public_pem, subscriber="unused")
        # Services ask whom to contact, and Apple's refuses `localhost`.
        secure = public_url and public_url.startswith("https:")
        self._contact = public_url if secure else "mailto:skipbo@example.org"
        self._http = httpx.AsyncClient(timeout=httpx.Timeout(PATIENCE, pool=None), follow_redirects=False)

    def encrypt(self, endpoint: str, keys: Mapping[str, str], message: Mapping[str, str]) -> bytes:
        """Raises ValueError if these are not a browser's keys."""
        device = WebPushSubscription.model_validate({"endpoint": endpoint, "keys": keys})
        return bytes(self._push.get(json.dumps(message, ensure_ascii=False), device).encrypted)

    async def post(self, service: str, endpoint: str, encrypted: bytes, topic: str) -> int | None:
        """The service's status, or None if it was not reached. A later message replaces one on its topic."""
        # The library's own signature leaves out a service's port, and names only mail addresses.
        claims = {
            "aud": f"https://{service}",
            "exp": int(time.time()) + _SIGNED_SECONDS,
            "sub": self._contact,
        }
        headers = {
            "Authorization": f"vapid t={jwt.encode(claims, self._pem, 'ES256')}, k={self.public_key}",
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(_KEPT_SECONDS),
            "Urgency": "high",
            "Topic": digest(topic)[:32],
        }
        try:
            async with self._http.stream("POST", endpoint, content=encrypted, headers=headers) as answer:
                return answer.status_code
        except (httpx.HTTPError, httpx.InvalidURL):
            return None

    async def close(self) -> None:
        await self._http.aclose()
