"""Decode a PNG, JPEG or WebP, and write its pixels anew with nothing else."""

import contextlib
import io

from PIL import Image, ImageChops, ImageCms, ImageOps, UnidentifiedImageError

from app.files.pictures.picture import FLAT_SIZE, MAX_PIXELS, MAX_SIDE, Unshowable

# Above this, a PNG is a photograph or a scan, and would load slowly on a school's Wi-Fi.
_MOST_LOSSLESS_BYTES = 1_000_000
_ENDINGS = {"PNG": "png", "JPEG": "jpg", "MPO": "jpg", "WEBP": "webp"}
# What Pillow reports of any file, even one that holds only pixels.
_NO_METADATA = {"jfif", "jfif_version", "jfif_unit", "jfif_density"}
_NO_METADATA |= {"loop", "background", "timestamp", "duration"}

Image.MAX_IMAGE_PIXELS = None  # Ours is lower, and is checked before anything is decoded.


def written_anew(data: bytes) -> tuple[bytes, str]:
    """With its ending, which goes by what it holds and not by its name."""
    image = _decoded(data)
    ending, pixels = _ENDINGS[str(image.format)], _in_plain_colours(ImageOps.exif_transpose(image))
    pixels.thumbnail((MAX_SIDE, MAX_SIDE), Image.Resampling.LANCZOS)
    if pixels.mode == "RGBA":  # What was erased may still have its colours.
        pixels.paste(0, mask=pixels.getchannel("A").point(lambda alpha: 0 if alpha else 255))
    pixels.info = {}
    if ending == "jpg":
        return _saved(pixels, "JPEG", quality=90, subsampling=0, optimize=True), ending
    if ending == "png" and len(content := _saved(pixels, "PNG")) <= _MOST_LOSSLESS_BYTES:
        return content, ending
    return _saved(pixels, "WEBP", quality=90), "webp"


def is_as_written(data: bytes, ending: str) -> bool:
    """Could `written_anew` have given it, in this release or another?"""
    image = _decoded(data)
    is_bare = image.info.keys() <= _NO_METADATA and not getattr(image, "applist", [])[1:]
    return is_bare and _ENDINGS[str(image.format)] == ending and max(image.size) <= MAX_SIDE


def flattened(data: bytes) -> bytes:
    flat = _on_white(data)
    if flat.getextrema() == ((255, 255),) * 3:
        raise Unshowable("shows nothing on white, which is what a figure lies on")
    flat.thumbnail(FLAT_SIZE, Image.Resampling.LANCZOS)
    return _saved(flat, "PNG")


def differ(one: bytes, other: bytes) -> bool:
    """By as much as a small letter would make."""
    first, second = map(_on_white, (one, other))
    if first.size != second.size:
        return True
    return sum(ImageChops.difference(first, second).convert("L").histogram()[32:]) > 10


def _on_white(data: bytes) -> Image.Image:
    image = _decoded(data).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def _decoded(data: bytes) -> Image.Image:
    try:
        image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
        if image.width * image.height > MAX_PIXELS:
            size = f"{image.width:,} by {image.height:,} pixels"
            raise Unshowable(f"has {size}, more than the limit of {MAX_PIXELS:,} in all")
        # A phone's JPEG may hold a second, smaller picture, which is no animation.
        if getattr(image, "is_animated", False) and image.format != "MPO":
            raise Unshowable("is an animation, and a figure is a still picture")
        image.load()
    except UnidentifiedImageError:
        raise Unshowable("is not a PNG, JPEG, WebP or SVG picture. Save it as one") from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise Unshowable("is damaged or cut short. Save it again") from None
    return image


def _in_plain_colours(image: Image.Image) -> Image.Image:
    """In sRGB, since its own colour profile goes with the rest of its metadata."""
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip to white.
        image = image.point(lambda value: value / 257).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if (profile := image.info.get("icc_profile")) and image.mode in (mode, "CMYK"):
        with contextlib.suppress(ImageCms.PyCMSError, OSError):  # As a browser ignores a bad one.
            own, usual = (
                ImageCms.getOpenProfile(io.BytesIO(profile)),
                ImageCms.createProfile("sRGB"),
            )
            image = ImageCms.profileToProfile(image, own, usual, outputMode=mode) or image
    return image.convert(mode)


def _saved(image: Image.Image, kind: str, **options: int) -> bytes:
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()
