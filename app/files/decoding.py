"""Turn what comes from outside into sound text. Only this module tells encodings and separators."""

import codecs
import csv
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from app.errors import UserError


class CodePage(NamedTuple):
    title: str
    # A few accents fit several code pages about as well, and then the usual one should win.
    weight: float


WINDOWS = {"cp1252": CodePage("Windows Western", 1)}
# Names are in any language. Other files hold signs such as £ and ÷, which mislead the guess.
CODE_PAGES = WINDOWS | {
    "mac-roman": CodePage("Mac Roman", 0.9),
    "cp850": CodePage("DOS Western", 0.9),
    "cp1250": CodePage("Windows Central European", 0.6),
    "cp1251": CodePage("Windows Cyrillic", 0.7),
    "cp1253": CodePage("Windows Greek", 0.5),
    "cp1254": CodePage("Windows Turkish", 0.7),
    "cp1255": CodePage("Windows Hebrew", 0.5),
    "cp1256": CodePage("Windows Arabic", 0.5),
    "cp1257": CodePage("Windows Baltic", 0.5),
    "cp874": CodePage("Windows Thai", 0.5),
    "cp932": CodePage("Japanese Shift JIS", 0.7),
    "cp949": CodePage("Korean", 0.4),
    "gb18030": CodePage("Chinese GBK", 0.7),
    "big5hkscs": CodePage("Chinese Big5", 0.5),
}
# The comma is last, since it is often just part of a name or a number.
SEPARATORS = "\t;|,"
SAMPLE_LENGTH, SAMPLE_LINES, SAMPLE_CELLS = 50_000, 60, 30

# What an earlier program, or the wrong code page, makes of a letter.
GARBLED = re.compile(
    r"[\x80-\x9f¡-³µ¶\xb8-¿\xd7÷ƒ\u02c6-\u02dd\u201a„†-\u2030\u2039\u203a™€\u2200-\u25ff\ufffd]"
    r"|\?[^\W\d_]|[a-z][À-ÞŒŠŸŽ]|\b[A-Z][ŒŠŸŽ][a-z]|[a-z][\u2013\u2014“”][a-z]|(?<!\S)[ß-ÿ][a-z]"
    r"|[a-z][\u0370-\u0e7f]|[\u0370-\u0e7f][a-z]"
)

_WESTERN = ("cp1252", "mac-roman", "cp850")
_UNICODE = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be"
_PLAIN_STRETCH = re.compile(rb"(?<=[\t\n\r -~]{4})[\t\n\r -~]{200,}(?=[\t\n\r -~]{4})")
# A Latin accent or a curly quote. In a one-byte code page these bytes make no word.
_PLAINLY_UTF8 = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_DECLARED = re.compile(r'"?sep=([^\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)


class NotText(UserError):
    """A file that holds no text in any encoding."""


class Decoded(NamedTuple):
    text: str
    encoding: str


class Separator(NamedTuple):
    sign: str
    # The length of the `sep=` line that Excel reads and hides, if there is one.
    declaration: int = 0


def decoded(data: bytes, name: str, code_pages: Mapping[str, CodePage] = WINDOWS) -> Decoded:
    """In Unicode or one of `code_pages`. A damaged file is refused, with its line."""
    import chardet  # Most commands read no file, and should start without it.

    # chardet weighs only the start, and a list's first accent may come late.
    sample = _PLAIN_STRETCH.sub(b"", data) if len(code_pages) > 1 else data
    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        max_bytes=len(sample) or 1,
        compat_names=False,
        include_encodings=[*_UNICODE.split(), *code_pages],
    )
    weights: dict[str | None, float] = {key: page.weight for key, page in code_pages.items()}
    guesses.sort(key=lambda guess: -guess["confidence"] * weights.get(guess["encoding"], 0.5))
    if (encoding := guesses[0]["encoding"]) is None:
        raise NotText(f"{name} is not a text file. Save it as UTF-8 text.")
    if encoding in code_pages:
        # A few names tell chardet little, so its next Western guess wins if it garbles fewer.
        ranked = (guess["encoding"] for guess in guesses)
        rivals = [encoding, *(page for page in ranked if page and page in _WESTERN)]
        start = sample[:SAMPLE_LENGTH]
        encoding = min(rivals, key=lambda page: len(GARBLED.findall(start.decode(page, "replace"))))
        # chardet takes UTF-8 with one bad byte for a code page, which would garble every accent.
        if _is_damaged_utf8(data, encoding):
            encoding = "utf-8"
    return decoded_as(data, name, encoding)


def decoded_as(data: bytes, name: str, encoding: str) -> Decoded:
    try:
        return Decoded(data.decode(encoding), encoding)
    except UnicodeDecodeError as error:
        before = data[: len(data) - len(error.object) + error.start].decode(encoding, "replace")
        line = 1 + before.count("\n") + before.count("\r") - before.count("\r\n")
        raise UserError(
            f"{name}, line {line}: a character is damaged, or is in another encoding than the "
            "rest. Type it again, and save the file as UTF-8."
        ) from None


def _is_damaged_utf8(data: bytes, encoding: str) -> bool:
    sound = data.decode("utf-8", "ignore")
    accents = len(sound) - len(sound.encode("ascii", "ignore"))
    bad_bytes = len(data) - len(sound.encode())
    if accents > bad_bytes or data.startswith(codecs.BOM_UTF8):
        return True
    is_one_byte = len(data.decode(encoding, "replace")) == len(data)
    return (is_one_byte or accents == bad_bytes) and bool(_PLAINLY_UTF8.search(data))


def separator_of(text: str, is_heading: Callable[[str], object] = lambda cell: False) -> Separator:
    """One of the header's signs, if two headings are known. A comma, for a table of one column."""
    if declared := _DECLARED.match(text):
        return Separator(declared[1], declared.end())
    # A sign may be on every row and yet be part of a cell, as in |x| or a list of addresses.
    header = _header_in(text[:SAMPLE_LENGTH], is_heading)
    possible = [sign for sign in SEPARATORS if sign in header or not header]
    # Only the signs outside quotes are shown to the sniffer, which takes O'Brien for a quotation.
    signs = re.sub(rf'"[^"]*"|[^{SEPARATORS}\r\n"]+|"', "", text[:SAMPLE_LENGTH])
    lines = [line for line in signs.splitlines() if line][:SAMPLE_LINES]
    sniffer = csv.Sniffer()
    sniffer.preferred = possible
    # It wants lines that are alike, so the ends, with their titles and footers, are peeled off.
    while lines:
        with suppress(csv.Error):
            return Separator(sniffer.sniff("\n".join(lines), "".join(possible)).delimiter)
        lines = lines[1:-1] or lines[1:]
    return Separator(possible[-1])


def _header_in(text: str, is_heading: Callable[[str], object]) -> str:
    def headings(line: str) -> int:
        cells = re.split(f"[{SEPARATORS}]", line.replace('"', ""))[:SAMPLE_CELLS]
        return sum(bool(is_heading(cell)) for cell in cells)

    header = max(text.splitlines()[:SAMPLE_LINES], key=headings, default="")
    return header if headings(header) > 1 else ""


def storable(text: str) -> str:
    """Without the null characters and half surrogate pairs that a database would refuse."""
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.replace("\0", "\ufffd")
