"""The laptop's side of a page's sealed connection. `connection/sealing.js` is the page's.

A browser has an X25519 key, which is who it is at this table. For each connection the laptop makes
a new key. What the two share, with the QR code's secret as a nonce, keys a ChaCha20 stream, and
that stream's first 96 bytes are three keys: for the page's messages, for the replies to them, and
for the events. A browser that lacks the secret uses zeros. Each message is ChaCha20-Poly1305 under
a counter, and is padded so that its length says little of the cards in it.
"""

import secrets
from collections.abc import Sequence

from nacl import bindings as sodium
from nacl.exceptions import CryptoError

KEY_BYTES = 32
NO_SECRET = bytes(12)
_COUNTER_BYTES = 8
_BLOCK = 256
_MAX_UNUSED_KEYS = 1024


class UnreadableError(Exception):
    """A message was altered, has come before, has been overtaken, or is for another connection."""


class SealedChannel:
    """One connection's keys and counters. Its id is the laptop's public key for it."""

    def __init__(self, id: bytes, browser: bytes, shared: bytes, secret: bytes) -> None:
        self.id = id
        self.browser = browser
        self.secret = secret
        self.has_secret = secret != NO_SECRET
        stream = sodium.crypto_aead_chacha20poly1305_ietf_encrypt(bytes(96), None, secret, shared)
        self._message_key, self._reply_key, self._event_key = (
            stream[:32],
            stream[32:64],
            stream[64:96],
        )
        self._last_message = -1
        self._events = 0

    def open(self, message: bytes) -> bytes:
        """Raises `UnreadableError`."""
        counter = int.from_bytes(message[:_COUNTER_BYTES])
        if counter <= self._last_message:
            raise UnreadableError
        try:
            content = sodium.crypto_aead_chacha20poly1305_ietf_decrypt(
                message[_COUNTER_BYTES:], None, _nonce(counter), self._message_key
            )
        except (CryptoError, ValueError):  # a message that is shorter than its tag is a ValueError
            raise UnreadableError from None
        self._last_message = counter
        return content

    def reply(self, json: bytes) -> bytes:
        """Seal the reply to the message that was opened last. Call it only once for each."""
        return _seal(json, self._last_message, self._reply_key)

    def event(self, json: bytes) -> bytes:
        self._events += 1
        return _seal(json, self._events - 1, self._event_key)


class KeyOffers:
    """The keys that this laptop has offered to browsers. Each opens one connection."""

    def __init__(self) -> None:
        self._private: dict[bytes, bytes] = {}

    def offer(self) -> bytes:
        private = secrets.token_bytes(KEY_BYTES)
        public = sodium.crypto_scalarmult_base(private)
        self._private[public] = private
        if len(self._private) > _MAX_UNUSED_KEYS:
            del self._private[next(iter(self._private))]
        return public

    def accept(self, request: bytes, link_secrets: Sequence[bytes]) -> tuple[SealedChannel, bytes]:
        """A request is our key, the browser's and its first message. Raises `UnreadableError`."""
        ours, theirs = request[:KEY_BYTES], request[KEY_BYTES : 2 * KEY_BYTES]
        if ours not in self._private or len(theirs) < KEY_BYTES:
            raise UnreadableError
        try:
            shared = sodium.crypto_scalarmult(self._private[ours], theirs)
        except CryptoError:
            raise UnreadableError from None
        for secret in (*link_secrets, NO_SECRET):
            channel = SealedChannel(ours, theirs, shared, secret)
            try:
                content = channel.open(request[2 * KEY_BYTES :])
            except UnreadableError:
                continue
            del self._private[ours]
            return channel, content
        raise UnreadableError


def _seal(json: bytes, counter: int, key: bytes) -> bytes:
    padded = json + b" " * (-len(json) % _BLOCK)
    return sodium.crypto_aead_chacha20poly1305_ietf_encrypt(padded, None, _nonce(counter), key)


def _nonce(counter: int) -> bytes:
    return counter.to_bytes(12)
