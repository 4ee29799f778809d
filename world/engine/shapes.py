"""Saying in plain words why a value from a file does not fit its type."""

from typing import Annotated, Any, get_args, get_origin

import msgspec
from msgspec import inspect

from world.core.words import listed, quoted

_KINDS = {
    inspect.BoolType: "true or false",
    inspect.DictType: "a table, such as { name = 1 }",
    inspect.StructType: "a table in curly brackets",
}


def _wanted(kind: inspect.Type) -> str:
    if isinstance(kind, inspect.IntType | inspect.FloatType):
        noun = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
        return noun if kind.ge is None or kind.le is None else f"{noun} from {kind.ge:,} to {kind.le:,}"
    if isinstance(kind, inspect.StrType):
        return "a short name, with none of = / , # * ;" if kind.pattern else "text in quotes"
    if isinstance(kind, inspect.LiteralType):
        return listed((str(value) or '""' for value in kind.values), "or")
    if isinstance(kind, inspect.UnionType):
        return " or ".join(_wanted(each) for each in kind.types if not isinstance(each, inspect.NoneType))
    if isinstance(kind, inspect.CollectionType):
        limits = [f"at least {kind.min_length}"] * bool(kind.min_length)
        limits += [f"at most {kind.max_length}"] * bool(kind.max_length)
        return "a list in square brackets" + (f", of {listed(limits)}" if limits else "")
    return _KINDS.get(type(kind), "something else")


def _struct_misfit(given: dict[str, Any], kind: Any, inside: str) -> str:
    fields = {field.encode_name: field for field in msgspec.structs.fields(kind)}
    for name, value in given.items():
        if name not in fields:
            return f"There is no field called '{name}'{inside}. Choose from {listed(fields, 'or')}."
        if found := misfit(value, fields[name].type, f"'{name}'{inside}"):
            return found
    missing = [f"'{name}'" for name, field in fields.items() if field.required and name not in given]
    return f"It lacks {listed(missing)}{inside}." if missing else ""


def misfit(value: Any, annotation: Any, place: str = "") -> str:
    """A sentence on the innermost part that does not fit, or nothing."""
    try:
        msgspec.convert(value, annotation, strict=False)
    except msgspec.ValidationError:
        bare = get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation
        kind, parts, inside = inspect.type_info(annotation), get_args(bare), f" in {place}" if place else ""
        inner = []
        if isinstance(value, dict) and isinstance(kind, inspect.StructType):
            inner = [_struct_misfit(value, bare, inside)]
        elif isinstance(value, dict) and isinstance(kind, inspect.DictType):
            for key, item in value.items():
                inner += [misfit(key, parts[0], f"A name{inside}"), misfit(item, parts[1], f"'{key}'{inside}")]
        elif isinstance(value, list) and isinstance(kind, inspect.CollectionType):
            inner = [misfit(item, parts[0], f"item {number} of {place}") for number, item in enumerate(value, 1)]
        typed = quoted(str(value).lower())
        return next(filter(None, inner), f"{place or 'It'} must be {_wanted(kind)}, not {typed}.")
    return ""
