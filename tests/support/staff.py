"""A member of staff's browser, speaking HTTP as the pages do."""

import html
import re
from html.parser import HTMLParser

from app.lab.harness.pages import HTMX
from tests.support.student import Device

PASSWORD = "three plain words"


class Staff(Device):
    def join(self, link, username, password=PASSWORD):
        return self.post(link, data={"username": username, "password": password})

    def sign_in(self, username, password=PASSWORD, path="/staff"):
        return self.post(path, data={"username": username, "password": password})

    @property
    def signed_in(self):
        return self.get("/staff/account").url.path == "/staff/account"

    @property
    def token(self):
        return self.fields("/staff/account")["form_token"][0]

    def fields(self, path):
        """What the page's forms would send."""
        page = self.get(path)
        assert page.status_code == 200, words(page)
        return fields_of(page)

    def submit(self, path, fields=None, **more):
        form = {"form_token": self.token} | (fields or {}) | more
        return self.post(path, data=form, headers=HTMX)

    def form(self, page, action):
        """What one form of a page would send, as it was opened."""
        source = self.get(page).text
        (found,) = re.findall(rf'<form[^>]*="{re.escape(action)}".*?</form>', source, re.S)
        parser = _Fields()
        parser.feed(found)
        return parser.fields

    def save(self, page, action, **changes):
        """Open a page, change some fields of one form, and save it."""
        return self.submit(action, self.form(page, action), **changes)

    def link(self, action, **fields):
        return fields_of(self.submit(f"/staff/team/{action}", fields))["link"][0]

    def upload(self, kind, data, name="mine.yaml"):
        form, files = {"form_token": self.token}, {"file": (name, data)}
        return self.post(f"/staff/{kind}/-/import", data=form, files=files)


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", page.text)).split())


def menu(page, name):
    """The addresses of a `nav`'s links, by their labels. It is empty if the page has none such."""
    found = re.search(rf'<nav[^>]*aria-label="{name}".*?</nav>', page.text, re.S)
    links = re.findall(r'<a href="(.*?)".*?>(.*?)</a>', found[0]) if found else []
    return {label: address for address, label in links}


def pages_of(browser, home):
    """Every address that a study's two rows of links lead to."""
    stages = menu(browser.get(home), "This study").values()
    below = [menu(browser.get(stage), "This stage").values() or [stage] for stage in stages]
    return [address for addresses in below for address in addresses]


def fields_of(page):
    parser = _Fields()
    parser.feed(page.text)
    return parser.fields


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.fields, self.name, self.in_textarea = {}, None, False

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.name = attributes.get("name", self.name)
        self.in_textarea = tag == "textarea"
        ticked = attributes.get("type") != "checkbox" or "checked" in attributes
        is_input = tag == "input" and "name" in attributes and ticked
        if is_input or (tag == "option" and "selected" in attributes):
            self.fields.setdefault(self.name, []).append(attributes.get("value", ""))

    def handle_data(self, text):
        if self.in_textarea:
            self.fields[self.name] = [text.removeprefix("\n").replace("\n", "\r\n")]
        self.in_textarea = False
