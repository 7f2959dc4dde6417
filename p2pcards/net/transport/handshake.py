"""Two laptops agree on a cipher, and show each other who they are.

The handshake is Noise NNpsk0, after which each side signs the handshake's hash with its key. The
pre-shared key follows from the table's id, which is no secret: `entrance` decides who gets in.
"""

import secrets
from dataclasses import dataclass

from cryptography.exceptions import InvalidTag
from noise.connection import NoiseConnection
from noise.exceptions import NoiseInvalidMessage, NoiseValueError

from p2pcards.net.framed_stream import FramedStream
from p2pcards_protocol.entry import Identity, signed_by
from p2pcards_protocol.wire import Count, Fields, Key, WireError, decode, digest, encode

_GARBLED = (InvalidTag, NoiseInvalidMessage, NoiseValueError, ValueError)


class Credentials(Fields, frozen=True):
    """Who one side is, where it listens, and the key with which it seals its datagrams."""

    key: Key
    port: Count
    datagram_port: Count
    datagram_key: Key
    signature: bytes


class SecureStream:
    """A TCP connection after the Noise handshake."""

    def __init__(self, framed: FramedStream, noise: NoiseConnection) -> None:
        self.id: bytes = noise.get_handshake_hash()
        self._framed = framed
        self._noise = noise

    async def send(self, *messages: bytes) -> None:
        await self._framed.send(*map(self._noise.encrypt, messages))

    async def receive(self) -> bytes:
        try:
            return bytes(self._noise.decrypt(await self._framed.receive()))
        except _GARBLED:
            raise WireError("a garbled message") from None


@dataclass(frozen=True)
class Handshake:
    """A connection, and what each side said of itself."""

    stream: SecureStream
    ours: Credentials
    theirs: Credentials
    is_caller: bool


async def shake_hands(
    framed: FramedStream, me: Identity, ports: tuple[int, int], table: bytes, *, caller: bool
) -> Handshake:
    """`ports` are our TCP and our UDP port. Raises `WireError`."""
    stream = SecureStream(framed, await _run_noise(framed, digest("link", table), caller))
    signature = me.sign(b"link", bytes([caller]) + stream.id)
    ours = Credentials(me.key, *ports, secrets.token_bytes(32), signature)
    await stream.send(encode(ours))
    theirs = decode(await stream.receive(), Credentials)
    if not signed_by(theirs.key, b"link", bytes([not caller]) + stream.id, theirs.signature):
        raise WireError("a false signature")
    return Handshake(stream, ours, theirs, caller)


async def _run_noise(framed: FramedStream, key: bytes, caller: bool) -> NoiseConnection:
    noise = NoiseConnection.from_name(b"Noise_NNpsk0_25519_ChaChaPoly_SHA256")
    noise.set_psks(key)
    (noise.set_as_initiator if caller else noise.set_as_responder)()
    noise.start_handshake()
    for my_turn in (caller, not caller):
        if my_turn:
            await framed.send(bytes(noise.write_message()))
            continue
        try:
            noise.read_message(await framed.receive())
        except _GARBLED:
            raise WireError("a garbled handshake") from None
    return noise
