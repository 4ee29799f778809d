"""A step's four texts as one compressed value. They repeat each other's names and keys, so they pack best together."""

import zlib

PARTS = ("intent", "dice", "events", "state")
_WINDOW_BITS, _MEMORY_LEVEL = 13, 5
"""Below zlib's usual, which would spend longer on clearing its tables than on a step."""
_LENGTH_BYTES = 4


def pack(intent: bytes, dice: bytes, events: bytes, state: bytes) -> bytes:
    """The length of what precedes the state, then a zlib stream of four lines of JSON."""
    story = b"\n".join((intent, dice, events))
    packer = zlib.compressobj(wbits=_WINDOW_BITS, memLevel=_MEMORY_LEVEL)
    return len(story).to_bytes(_LENGTH_BYTES) + packer.compress(b"\n".join((story, state))) + packer.flush()


def unpack(packed: bytes, *, with_state: bool = True) -> dict[str, str]:
    """A large fight's state is most of its step, and a log has no use for it."""
    most = 0 if with_state else int.from_bytes(packed[:_LENGTH_BYTES])
    lines = zlib.decompressobj().decompress(packed[_LENGTH_BYTES:], most).decode().split("\n")
    return dict(zip(PARTS[: None if with_state else -1], lines, strict=True))
