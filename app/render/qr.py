"""QR codes, drawn into the page so that they print and project sharply."""

from markupsafe import Markup


def qr_picture(link: str) -> Markup:
    """Dark on white in any theme, and as large as its box."""
    import segno

    code = segno.make_qr(link, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=2))
