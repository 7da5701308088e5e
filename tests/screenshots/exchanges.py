"""Replies of the embedded model, as it gave them. One that is unfit is never saved."""

import re

from playwright.sync_api import expect

from app.study.demo import demo_conditions
from tests.screenshots.camera import leave_out

PATIENCE_MS = 300_000
MISTAKE = "Ivan is the most consistent, because he scores the most goals"
IDEA = "oh, he goes from 10 to 18. Dave's range is only $16-12=4$"
# All that stands around the exchange and the graph.
CONTROLS = (
    ".tabs, #editor, #panel-try > .hint, #trial > :not(#trial-log), #trial-log > .message, "
    ".facts dl > :nth-last-child(-n + 2), .legend, #review"
)


def steered(school, camera):
    page = camera.researcher(school, "/staff/strategies/productive-failure")
    page.get_by_role("tab", name="Try it").click()
    reply = page.locator(".turns .tutor")
    while True:
        page.get_by_label("Your message").fill(MISTAKE)
        page.get_by_role("button", name="Send").click()
        if _is_kept(reply, camera):
            break
        page.get_by_role("button", name="Start again").click()
        expect(reply).to_have_count(0)
    expect(page.locator("#graph .intent.lit")).to_have_text(["guide self correction"])
    leave_out(page, CONTROLS)
    page.evaluate("scrollTo(0, 0)")
    camera.save("steered", page, top=(both := page.locator(".bench")), bottom=both)


def chat(school, camera):
    code = school.code_for(demo_conditions(school.settings)[0])
    while True:
        student = camera.tablet(width=1180, height=680)
        student.log_in(school.url, code)
        if _has_chatted(student, camera):
            break
        (code,) = school.codes(1, "v1")
    expect(student.page.locator(".readiness progress")).to_be_hidden(timeout=PATIENCE_MS)
    camera.save("chat", student.page)


def _has_chatted(student, camera):
    for number, message in enumerate((MISTAKE, IDEA)):
        student.send(message)
        if not _is_kept(student.log.locator(".tutor:is(.complete, .failed)").nth(number), camera):
            return False
    return True


def _is_kept(reply, camera):
    reply.wait_for(timeout=PATIENCE_MS)
    text = " ".join(reply.inner_text().split())
    print(text, flush=True)
    is_fit = "complete" in reply.get_attribute("class").split() and not is_unfit(text)
    if camera.asks:
        return (
            input("Keep it? [y/N] " if is_fit else "It is unfit. Enter tries again. ") == "y"
            and is_fit
        )
    if not is_fit:
        raise SystemExit("That reply is unfit to show, so its picture was not saved. Try again.")
    return True


def is_unfit(text):
    """A small model sometimes talks about the student, or about its notes, instead of to them."""
    return bool(re.search(r"\b(the student|private notes?)\b", text, re.IGNORECASE))
