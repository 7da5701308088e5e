"""Review 300 students' made-up answers to ten questions, by keyboard, in a real browser.

No person takes part: it counts the keys and times the page, and a reading time is assumed.

The target is 10 minutes, which slightly slower decisions or wordier answers would miss.
"""

import random
import re
import socket
import time
from collections import Counter
from collections.abc import Callable

import httpx2
from playwright.sync_api import expect, sync_playwright

from app.files.yaml_documents import write_yaml
from benchmarks.browser import chromium
from benchmarks.serving import Installation, serving

STUDENTS = 300
# Assumed: to read a question with its key; to read an answer, decide and press a key; and to
# glance at one that is marked already.
QUESTION_SECONDS, DECISION_SECONDS, GLANCE_SECONDS = 10, 2.5, 1
# Each with its key, other right forms, and common mistakes.
QUESTIONS = {
    "What is the mean of 2, 3, 3, 4 and 4?": ("16/5", "3.2|3,2|3 1/5", "3|16|4"),
    "What is $1/2 + 1/3$?": ("5/6", "10/12|0.83|0.8333", "2/5|1/5|2/6"),
    "How long is a rope of 150 cm, in metres?": ("1.5 m", "1.5|1,5m|1.50 metres", "15 m|0.15"),
    "Find 15% of 80.": ("12", "12.0|twelve|0.15*80=12", "15|1.2|12%|68"),
    "Solve $2x + 3 = 11$.": ("4", "x=4|x = 4|8/2", "7|x=7|8|x=8"),
    "Expand $3(a + 2)$.": ("3a + 6", "3a+6|6+3a|3*a+6", "3a+2|9a|5a"),
    "What is the area of a 4 cm by 6 cm card?": ("24 cm^2", "24|24cm2|24 sq cm", "20|24 cm|10"),
    "Simplify the ratio 12 to 18.": ("2:3", "2 : 3|2 to 3|2/3", "3:2|6:9|4:6"),
    "What is the chance of two heads?": ("1/4", "0.25|25%|1 in 4", "1/2|50/50|1/3"),
    "What is the range of 9, 14 and 17?": ("8", "17-9=8|eight|8.0", "9-17|9 to 17|14|13.3"),
}
WORDS = (
    *("i think {}", "{} i think", "its {}", "the answer is {}", "about {}", "maybe {}?", "{}?"),
    *("{} because i added them", "{} (not sure)", "i got {} but i guessed", "{} or so", "ans={}"),
    *("{} i used the formula", "you times it so {}", "probly {}", "{} or {}", "between {} and {}"),
)
SHRUGS = ("idk", "?", "dont know", "no idea", "we didnt do this", "i forgot", "too hard", "asdf")


def made_up(chance: random.Random, key: str, right: str, wrong: str) -> str:
    """8% are blank, 4% shrug, 15% wrap a value in words, and the rest give one bare."""

    def value() -> str:
        slip = re.sub(r"\d+", lambda _: str(chance.randint(1, 40)), key)
        forms = (key, chance.choice(right.split("|")), chance.choice(wrong.split("|")), slip)
        return chance.choices(forms, (35, 20, 30, 15))[0]

    forms = ("", chance.choice(SHRUGS), chance.choice(WORDS).format(value(), value()), value())
    return chance.choices(forms, (8, 4, 15, 73))[0]


def main() -> None:
    # Nothing here calls a model, so the provider is a socket that never answers.
    with socket.create_server(("127.0.0.1", 0)) as provider:
        base_url = f"http://127.0.0.1:{provider.getsockname()[1]}/v1"
        with serving(OPENAI_BASE_URL=base_url) as server:
            _sit_the_test(server)
            _review(server)


def _sit_the_test(server: Installation) -> None:
    forms, chance = [*QUESTIONS.values()], random.Random(0)
    test = [
        {"id": f"q{number}", "text": text, "answer": key}
        for number, (text, (key, *_)) in enumerate(QUESTIONS.items())
    ]
    study = {
        "slug": "review",
        "title": "Review",
        "conditions": [{"name": "Alone", "tutor": "none"}],
        "lessons": [{"id": "day", "steps": [{"id": "exam", "test": test}]}],
        "analysis": {"primary_outcome": "exam"},
    }
    (server.folder / "study.yaml").write_text(write_yaml(study), encoding="utf-8")
    server.stratl("study", "create", "study.yaml")
    server.stratl("study", "open", "review")
    with httpx2.Client(base_url=server.url, follow_redirects=True, trust_env=False) as device:
        for code in server.codes(STUDENTS, "review"):
            device.cookies.clear()
            answers = {f"q{number}": made_up(chance, *own) for number, own in enumerate(forms)}
            device.post(device.post("/", data={"code": code}).url, data=answers).raise_for_status()


def _review(server: Installation) -> None:
    (invitation,) = re.findall(
        r"/staff/join/\S+", server.output.read_text() + server.log.read_text()
    )
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium(playwright)).new_page()
        page.goto(server.url + invitation)
        page.get_by_label("Username").fill("reviewer")
        page.get_by_label("Password").fill("a few unrelated words")
        page.get_by_role("button", name="Create account").click()
        first = _seconds(lambda: page.goto(f"{server.url}/staff/studies/review"))
        address = page.get_by_role("link", name="Review answers").get_attribute("href")
        loading = _seconds(lambda: page.goto(f"{server.url}{address}"))
        rows = page.locator(".alike").evaluate_all("rows => rows.map(row => ({...row.dataset}))")
        answers = Counter(row["automatic"] for row in rows for _ in range(int(row["count"])))
        keys = sum(row["automatic"] == "undecided" for row in rows)

        def decide() -> None:
            for number in range(keys):
                page.keyboard.press("rw"[number % 2])
            expect(page.locator("#saving")).to_have_text("Saved", timeout=120_000)

        saving = _seconds(decide)
        page.reload()
        expect(page.locator("#tally")).to_have_text("No answer waits.")
    needed = first + loading + len(QUESTIONS) * QUESTION_SECONDS + keys * DECISION_SECONDS
    print(f"{answers.total():,} answers that are not blank, written in {len(rows)} ways")
    print(f"{answers['undecided']} wait for a person: {keys} decisions, of one key each")
    print(f"the overview, which first marks them all: {first:.1f} s; the review: {loading:.1f} s")
    print(f"pressed with no pause, all were saved in {saving:.1f} s")
    print(f"with the assumed reading: {needed / 60:.1f} min")
    glances = (len(rows) - keys) * GLANCE_SECONDS
    print(f"with a glance at each automatic mark too: {(needed + glances) / 60:.1f} min")


def _seconds(action: Callable[[], object]) -> float:
    began = time.monotonic()
    action()
    return time.monotonic() - began


if __name__ == "__main__":
    main()
