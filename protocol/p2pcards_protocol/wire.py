"""Messages as msgpack arrays, decoded against their types and within limits.

A structure is sent as the array of its fields, so the names of fields never travel, but their order
does. A message also starts with a tag. Each message states its tag, which must never change once it
is released, whatever its class comes to be called.
"""

import hashlib
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, TypeVar, cast

import msgpack
import msgspec

VERSION = 3
MAX_FRAME = 1 << 20
MAX_ITEMS = 4096

Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
Key = Annotated[bytes, msgspec.Meta(min_length=32, max_length=32)]
Hash = Key
Line = Annotated[str, msgspec.Meta(max_length=200)]

_T = TypeVar("_T")


class WireError(Exception):
    """The other side sent something that no honest client would."""


class Fields(msgspec.Struct, array_like=True, frozen=True, forbid_unknown_fields=True):
    """An array of fields, in order."""


class Message(Fields, frozen=True):
    """An array of a tag and then the fields. Declare it as `class X(Message, tag="X")`."""


def encode(value: object) -> bytes:
    return cast(bytes, msgpack.packb(msgspec.to_builtins(value, builtin_types=(bytes,))))


def decode(data: bytes, shape: type[_T], max_items: int = MAX_ITEMS) -> _T:
    """Raises `WireError`. No shape is recursive, so each one also limits nesting."""
    return cast(_T, decode_any(data, shape, max_items))


def decode_any(data: bytes, shapes: object, max_items: int = MAX_ITEMS) -> Any:
    """As `decode`, for a union of messages."""
    try:
        plain = msgpack.unpackb(
            data, max_array_len=min(max_items, len(data)), max_map_len=0, max_ext_len=0
        )
        return msgspec.convert([plain], _holder(shapes), builtin_types=(bytes,)).value
    except (ValueError, msgpack.UnpackException, msgspec.MsgspecError) as error:
        raise _malformed(error) from None


def digest(*parts: object) -> bytes:
    """SHA-256 of the parts as one array. The first names the purpose."""
    return hashlib.sha256(encode(parts)).digest()


def digest_of_encoded(purpose: str, data: bytes) -> bytes:
    """As `digest(purpose, value)`, but of the very bytes in which the value was stored."""
    return hashlib.sha256(join_array([encode(purpose), data])).digest()


def join_array(items: Sequence[bytes]) -> bytes:
    """The array of some values that are encoded already."""
    return cast(bytes, msgpack.Packer().pack_array_header(len(items))) + b"".join(items)


def split_array(data: bytes) -> list[bytes]:
    """The bytes of each item of an encoded array. Raises `WireError`."""
    unpacker = msgpack.Unpacker(max_buffer_size=max(1, len(data)))
    unpacker.feed(data)
    items = []
    try:
        for _ in range(min(unpacker.read_array_header(), MAX_ITEMS)):
            start = unpacker.tell()
            unpacker.skip()
            items.append(data[start : unpacker.tell()])
    except (ValueError, msgpack.UnpackException) as error:
        raise _malformed(error) from None
    if unpacker.tell() != len(data):
        raise WireError("a malformed message (something follows its end)")
    return items


def _malformed(error: Exception) -> WireError:
    return WireError(f"a malformed message ({str(error) or type(error).__name__})")


@cache
def _holder(shapes: Any) -> Any:
    # msgspec compiles a struct's types once, but a bare union on every call.
    return msgspec.defstruct("Holder", [("value", shapes)], array_like=True)
