"""Whatever a phone, a scanner or a paint program saves comes out looking as it did."""

import io
import struct
import zlib

import pytest
from PIL import Image, ImageCms
from pillow_heif import register_heif_opener

from campaign.uploads import limits, storing
from rules.core.refusals import Refusal
from tests.support.pictures import dot, saved

register_heif_opener()

RED, BLUE, GREY = (200, 30, 30), (30, 30, 200), (128, 128, 128)
ORIENTATION, GPS = 0x0112, 0x8825


def stored(data):
    return Image.open(io.BytesIO(storing.encoded(data).whole))


def refusal(data):
    with pytest.raises(Refusal) as caught:
        storing.encoded(data)
    return caught.value.case or caught.value.code


def flag():
    """Red on the left, and blue on the right."""
    image = Image.new("RGB", (64, 32), BLUE)
    image.paste(RED, (0, 0, 32, 32))
    return image


def colour_at(image, x, y):
    return pytest.approx(image.convert("RGB").getpixel((x, y)), abs=12)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_photo_taken_sideways_is_upright_and_says_nothing_of_where(kind):
    exif = Image.Exif()
    exif[ORIENTATION], exif[GPS] = 6, {1: "N", 2: (55.0, 45.0, 0.0)}  # 6 is a quarter turn clockwise
    data = storing.encoded(saved(flag(), kind, exif=exif.tobytes(), comment=b"Taken at home")).whole
    image = Image.open(io.BytesIO(data))
    assert (image.size, colour_at(image, 16, 8), colour_at(image, 16, 56)) == ((32, 64), RED, BLUE)
    assert not any(mark in data for mark in (b"EXIF", b"XMP", b"ICCP", b"home"))


@pytest.mark.parametrize(
    ("mode", "value", "kind", "colour"),
    [
        ("1", 1, "PNG", (255, 255, 255)),
        ("L", 128, "JPEG", GREY),
        ("I;16", 0x8080, "PNG", GREY),
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0)),
        ("LA", (128, 255), "PNG", GREY),
    ],
)
def test_any_colour_mode_keeps_its_colour(mode, value, kind, colour):
    assert colour_at(stored(saved(Image.new(mode, (16, 16), value), kind)), 8, 8) == colour


def test_a_colour_profile_is_applied_before_it_is_dropped():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")  # red is blue
    assert colour_at(stored(saved(Image.new("RGB", (16, 16), RED), icc_profile=swapped)), 8, 8) == BLUE


def test_a_drawing_keeps_its_exact_colours_and_its_transparency():
    drawing = flag().quantize(2)
    image = stored(saved(drawing, "GIF", transparency=drawing.getpixel((60, 0))))
    assert (image.getpixel((31, 0)), image.getpixel((32, 0))[3]) == ((*RED, 255), 0)


def test_an_animation_keeps_its_frames_and_a_cameras_preview_is_no_frame():
    first, second = (Image.new("RGB", (16, 16), colour) for colour in (RED, BLUE))
    image = stored(saved(first, "GIF", save_all=True, append_images=[second], duration=[50, 300], loop=0))
    image.seek(1)
    assert (colour_at(image, 8, 8), image.info["duration"], image.info["loop"]) == (BLUE, 300, 0)
    assert stored(saved(first, "MPO", save_all=True, append_images=[second])).n_frames == 1


def test_a_long_side_is_cut_to_2000_pixels_and_a_portrait_is_a_small_square():
    upload = storing.encoded(saved(Image.new("RGB", (20_000, 100), RED)))
    sizes = [Image.open(io.BytesIO(data)).size for data in (upload.whole, upload.small)]
    assert [(upload.width, upload.height), *sizes] == [(2000, 10), (2000, 10), (192, 192)]


def claiming(width, height):
    """A PNG that has only the header of one so large."""
    header = b"IHDR" + struct.pack(">II", width, height) + dot()[24:29]
    return dot()[:12] + header + struct.pack(">I", zlib.crc32(header)) + dot()[33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "format"),
        (lambda: dot("TIFF"), "format"),
        (lambda: saved(Image.effect_noise((200, 200), 50), "JPEG")[:-4000], "damaged"),
        (lambda: claiming(10_000, 6001), "pixels"),  # it would be "damaged" if it were decoded
        (lambda: claiming(60_000, 60_000), "pixels"),
        (lambda: bytes(25 * 1024 * 1024 + 1), "too_large"),
    ],
)
def test_anything_else_is_refused_with_its_cause(data, cause):
    assert refusal(data()) == cause


def test_an_animation_is_limited_by_all_its_frames():
    frames = [Image.new("P", (4, 4), number % 2) for number in range(limits.MOST_FRAMES + 1)]
    for frame in frames:
        frame.putpalette([*RED, *BLUE])
    assert refusal(saved(frames[0], "GIF", save_all=True, append_images=frames[1:])) == "animation"


def test_a_decoder_that_hangs_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "MOST_SECONDS", 0.001)
    assert refusal(dot()) == "heavy"


def test_broken_exif_is_ignored():
    assert stored(saved(flag(), exif=b"Exif\0\0nonsense")).size == (64, 32)
