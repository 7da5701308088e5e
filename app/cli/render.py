"""`stratl render`"""

import json

from app.cli.arguments import STANDARD_INPUT, JsonLines


def render(file: JsonLines = STANDARD_INPUT) -> None:
    """Show each message as the chat would.

    Reads {"role": "tutor" or "student", "text": "..."}, and prints {"html": "..."}.

    Each formula is an element of class `math`, whose text is its LaTeX.
    """
    from app.cli.lines import RenderLine
    from app.files.reading import read_json_lines
    from app.text.markdown import render_markdown, render_student

    for _, line in read_json_lines(file, RenderLine):
        html = render_markdown(line.text) if line.role == "tutor" else render_student(line.text)
        print(json.dumps({"html": html}))
