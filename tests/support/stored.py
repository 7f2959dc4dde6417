"""One value of any stored type, in which each field has a value of its own."""

import zlib

import msgspec.inspect as types


def example(shape):
    """A field's value follows from its name, so two fields that change places give other bytes."""
    return _example(types.type_info(shape), "")


def _example(kind, name):
    number = zlib.crc32(name.encode())
    match kind:
        case types.UnionType():
            return _example(kind.types[0], name)
        case types.StructType() | types.NamedTupleType():
            return kind.cls(*(_example(field.type, field.name) for field in kind.fields))
        case types.TupleType():
            return tuple(_example(item, f"{name} {n}") for n, item in enumerate(kind.item_types))
        case types.VarTupleType():
            return (_example(kind.item_type, name),)
        case types.DictType():
            return {name: _example(kind.value_type, name)}
        case types.BytesType():
            return bytes([number % 256]) * (kind.min_length or 4)
        case types.StrType():
            return name
        case types.IntType():
            return number % 100
        case types.FloatType():
            return 0.5
        case types.BoolType():
            return number % 2 == 1
        case types.LiteralType():
            return min(kind.values)
        case types.EnumType():
            return next(iter(kind.cls))
    raise TypeError(f"no example of {kind}")
