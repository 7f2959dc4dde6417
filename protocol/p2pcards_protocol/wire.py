"""Messages as msgpack arrays, decoded against their types and within limits."""

import hashlib
from functools import cache
from typing import Annotated, Any, TypeVar, cast

import msgpack
import msgspec

VERSION = 1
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


class Message(Fields, frozen=True, tag=True):
    """An array of the class's name and then its fields."""


def encode(value: object) -> bytes:
    return cast(bytes, msgpack.packb(msgspec.to_builtins(value, builtin_types=(bytes,))))


def decode(data: bytes, shape: type[_T], max_items: int = MAX_ITEMS) -> _T:
    """Raises `WireError`. No shape is recursive, so each one also limits nesting."""
    return cast(_T, decode_any(data, shape, max_items))


def decode_any(data: bytes, shapes: object, max_items: int = MAX_ITEMS) -> Any:
    """The same, for a union of messages."""
    try:
        plain = msgpack.unpackb(
            data, max_array_len=min(max_items, len(data)), max_map_len=0, max_ext_len=0
        )
        return msgspec.convert([plain], _holder(shapes), builtin_types=(bytes,)).value
    except (ValueError, msgpack.UnpackException, msgspec.MsgspecError) as error:
        raise WireError(f"a malformed message ({error or type(error).__name__})") from None


def digest(*parts: object) -> bytes:
    """SHA-256 of the parts as one array. The first names the purpose."""
    return hashlib.sha256(encode(parts)).digest()


@cache
def _holder(shapes: Any) -> Any:
    # msgspec compiles a struct's types once, but a bare union on every call.
    return msgspec.defstruct("Holder", [("value", shapes)], array_like=True)
