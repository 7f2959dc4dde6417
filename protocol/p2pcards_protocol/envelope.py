"""Committing to a message now, and opening it later.

A message is encrypted under a key of its own, which gives the *box*. That key is encrypted in turn,
so that only a quorum can decrypt it, which gives the *seal*. So the others can open it when its
author has gone, and nobody can open it sooner. The seal carries a proof that its author knows what
is in it, so that nobody can hand in a copy of another's.

In the games of format 2, the key followed from the author's secret and a nonce, and the author
later published it. The envelope held the key's hash, called the *lock*, so that the author could
not publish another key.
"""

from random import Random

from nacl import bindings as sodium
from nacl.exceptions import CryptoError

from .sealed import proof
from .sealed.group import Cipher, G, Point, add, base, fresh, mul, read_points
from .wire import WireError, digest

_NONCE = bytes(sodium.crypto_secretbox_NONCEBYTES)  # a key is used only once
_CIPHER_BYTES = 64


def seal(
    message: bytes, size: int, to: Point, context: bytes, random: Random
) -> tuple[bytes, bytes]:
    """Returns the seal and the box."""
    blind, secret = fresh(random, 2)
    content = base(secret)
    first = base(blind)
    second = add(content, mul(blind, to))
    box = enclose(message, key_from(content), size)
    proven = proof.prove(digest(context, second, box), [(first, [(0, G)])], [blind], random)
    return first + second + proven, box


def read_seal(seal: bytes, box: bytes, context: bytes) -> Cipher:
    """What a quorum has to open. Raises `WireError`."""
    first, second = read_points(seal[:_CIPHER_BYTES], 2)
    proof.check(digest(context, second, box), [(first, [(0, G)])], seal[_CIPHER_BYTES:])
    return first, second


def key_from(content: Point) -> bytes:
    """The key of a box whose seal has been opened."""
    return digest("sealed key", content)


def key_for(secret: int, game: bytes, nonce: bytes) -> bytes:
    return digest("envelope key", secret.to_bytes(32, "little"), game, nonce)


def lock_of(key: bytes) -> bytes:
    return digest("envelope lock", key)


def enclose(message: bytes, key: bytes, size: int) -> bytes:
    """Every message of less than `size` bytes gives a box of the same length."""
    return sodium.crypto_secretbox(sodium.sodium_pad(message, size), _NONCE, key)


def disclose(box: bytes, key: bytes) -> bytes:
    """Raises `WireError`."""
    try:
        padded = sodium.crypto_secretbox_open(box, _NONCE, key)
        return sodium.sodium_unpad(padded, len(padded))
    except CryptoError:
        raise WireError("an envelope that does not open") from None
