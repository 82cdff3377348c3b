"""Re-encodes a picture, in a process of its own: a decoder can crash, hang or take any amount of memory.

It reads the file from its input, and writes JSON: the two versions, or a `fault`. Any other failure is a damaged file.
"""

import base64
import io
import json
import os
import struct
import sys
from contextlib import suppress

from PIL import Image, ImageCms, ImageOps, ImageSequence, UnidentifiedImageError
from pillow_heif import register_heif_opener

from campaign.uploads.limits import LONGEST_SIDE, MOST_FRAMES, MOST_MEMORY, MOST_PIXELS, SMALL_SIDE

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "HEIF")
ANIMATED = ("PNG", "WEBP", "GIF")  # the further frames of a JPEG or a HEIC are previews and depth maps
QUALITY = 85
SRGB = ImageCms.createProfile("sRGB")


class RefusedError(Exception):
    pass


def hold_back() -> None:
    """Caps this process's memory, and lets the server's pages go first."""
    if sys.platform != "win32":
        import resource

        os.nice(10)
        with suppress(ValueError):  # the host's own limit is lower
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))


def in_eight_bits(image: Image.Image) -> Image.Image:
    """In a mode that can be scaled smoothly."""
    if image.mode.startswith("I"):  # `convert` would clip 16-bit grey to white
        return image.convert("I").point(lambda value: value / 257).convert("L")
    if image.has_transparency_data:
        return image if image.mode in ("LA", "RGBA") else image.convert("RGBA")
    return image if image.mode in ("L", "RGB", "CMYK") else image.convert("L" if image.mode == "1" else "RGB")


def in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """The profile is dropped with the other metadata, so the colours must not depend on it."""
    mode = "RGBA" if image.mode.endswith("A") else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):  # a browser ignores a profile that does not fit, too
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), SRGB, outputMode=mode) or image
    return image.convert(mode)


def normalised(frame: Image.Image) -> Image.Image:
    """Scaled down, upright, in sRGB, and with no metadata."""
    image = in_eight_bits(frame)
    if max(image.size) > LONGEST_SIDE:
        size = tuple(max(round(side * LONGEST_SIDE / max(image.size)), 1) for side in image.size)
        image = image.resize((size[0], size[1]), Image.Resampling.LANCZOS, reducing_gap=2)
    with suppress(SyntaxError, ValueError, TypeError, struct.error):  # a browser ignores broken EXIF, too
        image = ImageOps.exif_transpose(image)
    image = in_srgb(image, frame.info.get("icc_profile"))
    image.info = {"duration": frame.info.get("duration") or 100}
    return image


def as_webp(frames: list[Image.Image], loops: int = 0) -> str:
    """A drawing with few colours is kept exactly."""
    first, *rest = frames
    is_drawing = not rest and first.getcolors(256) is not None
    timing = {"duration": [round(frame.info["duration"]) for frame in frames], "loop": loops} if rest else {}
    first.save(file := io.BytesIO(), "WEBP", quality=QUALITY, lossless=is_drawing, append_images=rest, **timing)
    return base64.b64encode(file.getvalue()).decode()


def encode(data: bytes) -> dict[str, object]:
    image = Image.open(io.BytesIO(data), formats=FORMATS)
    count = getattr(image, "n_frames", 1) if image.format in ANIMATED else 1
    if image.width * image.height > MOST_PIXELS:
        raise RefusedError("pixels")
    if count > MOST_FRAMES or count * image.width * image.height > MOST_PIXELS:
        raise RefusedError("animation")
    hold_back()

    image.draft(None, (LONGEST_SIDE, LONGEST_SIDE))  # a JPEG can then be decoded at a fraction of its size
    frames = []
    for frame in ImageSequence.Iterator(image) if count > 1 else [image]:
        frame.load()
        frames.append(normalised(frame))
    # A face is usually in the upper part of a tall picture.
    small = ImageOps.fit(frames[0], (SMALL_SIDE, SMALL_SIDE), Image.Resampling.LANCZOS, centering=(0.5, 0.25))
    whole = as_webp(frames, loops=image.info.get("loop", 1))
    return {"width": frames[0].width, "height": frames[0].height, "whole": whole, "small": as_webp([small])}


def main() -> None:
    register_heif_opener(decode_threads=1)
    Image.MAX_IMAGE_PIXELS = MOST_PIXELS  # Pillow itself refuses twice this, also in a later frame
    try:
        reply = encode(sys.stdin.buffer.read())
    except RefusedError as refusal:
        reply = {"fault": str(refusal)}
    except UnidentifiedImageError:
        reply = {"fault": "format"}
    except Image.DecompressionBombError:
        reply = {"fault": "pixels"}
    except MemoryError:
        reply = {"fault": "heavy"}
    json.dump(reply, sys.stdout)


if __name__ == "__main__":
    main()
