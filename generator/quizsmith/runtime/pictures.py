"""A user's picture as a data URL, so that a record needs no other file."""

import base64
import io
import os
from pathlib import Path

from quizsmith.runtime.errors import InputError
from quizsmith.runtime.reading import read_bytes

_LARGEST_FILE = 20 * 10**6
_MOST_PIXELS = 50 * 10**6
_LONGEST_SIDE = 1400


def beside(name: str, folder: Path, place: str) -> Path:
    """A path that a TOML file gives, with either kind of slash."""
    if not name.isprintable():
        raise InputError(
            "inside double quotes, TOML reads a backslash as the start of a control character.",
            "Write the path with forward slashes: figures/plot.png.",
            place=place,
        )
    return folder / os.path.expanduser(name.replace("\\", "/"))


def embedded(
    name: str, folder: Path, place: str, within: Path | None = None
) -> tuple[str, tuple[int, int]]:
    """The URL, and the size in pixels. It is saved afresh, so it keeps nothing but the picture."""
    from PIL import Image, ImageOps

    path = Path(os.path.realpath(beside(name, folder, place)))
    if "://" in name or (within and (":" in name or not path.is_relative_to(within.resolve()))):
        raise InputError(
            f'"{name}" is outside the folder.',
            f"Copy the picture into {within or folder}, and give its path from this file.",
            place=place,
        )
    if not path.is_file():
        raise InputError(f'there is no file "{name}" in {folder}.', place=place)
    try:
        with Image.open(
            io.BytesIO(read_bytes(path, _LARGEST_FILE)), formats=["PNG", "JPEG", "GIF"]
        ) as file:
            if file.width * file.height > _MOST_PIXELS:
                raise InputError(
                    f"the picture is over {_MOST_PIXELS // 10**6} megapixels.", place=place
                )
            kind = "jpeg" if file.format in ("JPEG", "MPO") else "png"
            image = ImageOps.exif_transpose(file).convert("RGB" if kind == "jpeg" else "RGBA")
    except (OSError, Image.DecompressionBombError):
        raise InputError(
            f'"{name}" is not a PNG or JPEG picture.', "Save it as one.", place=place
        ) from None
    size = image.size
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    image.info.clear()
    output = io.BytesIO()
    image.save(output, kind, optimize=True, quality=88)
    return f"data:image/{kind};base64,{base64.b64encode(output.getvalue()).decode()}", size
