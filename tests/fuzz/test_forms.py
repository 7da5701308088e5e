"""No value in a form makes the server fail."""

import random
import re
from collections import Counter, defaultdict
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

from app.lab.harness.pages import HTMX
from tests.fuzz.damage import ODD_VALUES, TIMES
from tests.support.scoring import ScoredStudy
from tests.support.staff import fields_of
from tests.support.study import QUESTION

VALUES = [str(it) for it in ODD_VALUES if it != "\ud800"] + ["x" * 3000, "[" * 3000, "2147483648"]
# These would end the visit, or start work in another process.
LEFT_OUT = re.compile(
    r"sign-out|/lab\b|/results|/bundle|/export|/model$|/solve|/delete|/updates|/stream"
)


class Targets(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.links, self.posts, self.names = [], [], defaultdict(list)
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.links += [given[it] for it in ("href", "hx-get") if given.get(it) and tag != "link"]
        self.posts += [given[it] for it in ("action", "formaction", "hx-post") if given.get(it)]
        if tag in ("input", "select", "textarea", "button") and given.get("name"):
            self.names[given["name"]].append(given.get("value") or "")


def forms_from(browser, start):
    """Each address that a page posts to, with that page's fields. One page of each kind is read."""
    waiting, seen, forms = [start], set(), {}
    while waiting:
        page = browser.get(address := waiting.pop(0))
        if "html" not in page.headers.get("content-type", ""):
            continue
        found = Targets(page)
        fields = {name: values[:1] for name, values in found.names.items()} | fields_of(page)
        for post in found.posts:
            forms.setdefault(urljoin(address, post), fields)
        for link in (urljoin(address, it) for it in found.links):
            kind = re.sub(r"[a-z]_\w+|(?<=problems/)[^/]+|(?<=strategies/)[^/]+", "", link)
            if link.startswith("/staff") and kind not in seen and not LEFT_OUT.search(link):
                seen.add(kind)
                waiting.append(link)
    return {address: it for address, it in forms.items() if not LEFT_OUT.search(address)}


def test_odd_values_in_every_form(school):
    study = ScoredStudy(school, posttest=[QUESTION])
    study.chat("I would use the range")
    student = study.chat("Is it 4?", finish=False)
    study.appoint("lead")
    forms = forms_from(school.lead, "/staff")
    sent = [(school.lead, *it) for it in forms.items()]
    own = {"text": "4", "send_id": "1", "down": ""}
    sent += ((student, it, own) for it in ("/chat/messages", "/chat/hand"))
    sent.append((student, "/step/reading", {"answer": "4"}))
    sent.append((school.device(), "/", {"code": "x"}))

    chance, failed, answers = random.Random(0), {}, Counter()
    for _ in range(TIMES):
        for browser, address, fields in sent:
            name = chance.choice(sorted(fields.keys() - {"form_token"}) or ["x"])
            odd = {name: chance.choice(VALUES)}
            answer = browser.post(address, data=fields | odd, headers=HTMX)
            answers[answer.status_code] += 1
            if answer.status_code >= 500:
                failed[urlsplit(address).path, name] = odd[name][:20]
    assert failed == {}
    # Or the forms were not found, or never got past the door.
    assert len(sent) > 40
    assert answers[200] + answers[204] > answers.total() / 3, answers
