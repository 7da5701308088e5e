"""A small manual, so that no test of its pages depends on the real one's wording."""

from PIL import Image

PAGES = {
    "README": "# Manual\n\n[Teaching](teacher.md#during-it) and [commands](reference/commands.md).",
    "teacher": """# Teaching

<!-- A note
to editors. -->
Back to [the contents](README.md),<!-- unseen --> or [down](#during-it). <b>Bold</b>.
See [the changes](../CHANGELOG.md), [a schema](schema.json) and [a paper](https://paper.test/1).

![The board](images/board.png) ![A badge](https://badge.test/images/board.png)

<script>alert(1)</script>

## During it

| Flag | Minutes |
|---|--:|
| `a_flag_whose_name_is_far_too_long_for_a_phone_to_show_in_one_line` | 3 |

```sh
stratl study codes demo --count 30 # <!-- kept --> and a line that is too long for a phone
```

## During it

## What's `--out`, über all?

## Editor
""",
    "scoring": """# Scoring

[Answers](#answers), [again](scoring.md#answers), [tutors](teacher.md), [paper](https://paper.test).

![A transcript](images/rating.png)

## Answers
""",
    "reference/commands": "# Commands\n\n[Up](../teacher.md) ![The board](../images/board.png)",
}


def use_small_manual(folder, monkeypatch):
    docs = folder / "docs"
    for part in ("reference", "images"):
        (docs / part).mkdir(parents=True)
    for name, text in PAGES.items():
        (docs / f"{name}.md").write_text(text, encoding="utf-8")
    for name in ("board", "rating"):
        Image.new("RGB", (900, 60), "teal").save(docs / f"images/{name}.png")
    (docs / "schema.json").write_text("{}")
    (folder / "CHANGELOG.md").write_text("# Changes")
    monkeypatch.setattr("app.web.staff.manual.DOCS", docs)
