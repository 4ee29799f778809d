"""A character's picture. Only its pixels are kept, so nothing that a file hides, such as where it was taken, stays."""

from io import BytesIO
from typing import IO

from world.core.errors import Refused
from world.core.person import Person
from world.core.rates import Rate
from world.core.saving import saving
from world.people import profiles
from world.people.models import Portrait

MOST_BYTES = 5_000_000
MOST_PIXELS = 16_000_000
SIDE = 640
CONTENT_TYPE = "image/webp"
UPLOADS = Rate(10, 60, "pictures")
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_TOO_LARGE = f"A picture has at most {MOST_PIXELS // 10**6} million pixels. Save a smaller one."


def redrawn(file: IO[bytes], size: int) -> bytes:
    """Slow, so not for the game's thread."""
    from PIL import Image, ImageOps  # Most games can go weeks without it in memory.

    if size > MOST_BYTES:
        raise Refused(f"A picture's file holds at most {MOST_BYTES // 10**6} MB. Save a smaller one.")
    try:
        with Image.open(file, formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Refused(_TOO_LARGE)
            image.thumbnail((SIDE, SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refused(_TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError):
        raise Refused("That file is no JPEG, PNG, WebP or GIF picture, or is damaged. Choose another.") from None
    output = BytesIO()
    Image.frombytes("RGBA", upright.size, upright.tobytes()).save(output, "WEBP", quality=85)
    return output.getvalue()


def store(owner: Person, image: bytes) -> None:
    with saving():
        Portrait(character_id=owner.id, image=image).save()


def picture(viewer: Person | None, character_id: int) -> bytes | None:
    found = Portrait.objects.filter(pk=character_id).first()
    return bytes(found.image) if found and profiles.may_see(viewer, character_id, "picture") else None
