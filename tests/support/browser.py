"""A student at a real browser, who finds things by their accessible names."""

from playwright.sync_api import expect

# On the oldest browsers MathLive tries to hide an element that is empty anyway.
_EMPTY_SLOT = "sha256-aqNNdDLnnrDOnTNdkJpYlAxKVJtLt9CtFLklmInuUAE="


class Tablet:
    def __init__(self, page):
        self.page, self.errors = page, []
        self.log = page.get_by_role("log")
        self.box = page.get_by_label("Your message")
        self.alert = page.get_by_role("alert")
        self.sent = self.log.locator(".student")
        self.replies = self.log.locator(".complete")
        page.on("pageerror", lambda error: self.errors.append(error.message))
        page.on("console", self._note_policy_violation)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def log_in(self, url, code):
        self.code = code
        self.page.goto(url)
        self.page.get_by_label("Login code").fill(code)
        self.button("Start").click()
        self.page.wait_for_url("**/chat")

    def send(self, text):
        self.box.fill(text)
        self.button("Send").click()

    def say(self, text):
        before = self.replies.count()
        self.send(text)
        expect(self.replies).to_have_count(before + 1)

    def seconds_left(self):
        minutes, seconds = self.page.get_by_role("timer").inner_text().split(":")
        return int(minutes) * 60 + int(seconds)

    def finish(self):
        self.button("Finish").click()
        self.button("Yes, finish").click()
        self.answer()

    def questions(self):
        groups = self.page.get_by_role("group")
        expect(groups).to_have_count(3)
        # A page can be counted before its styles come, and is then hidden until its script has run.
        self.page.wait_for_load_state()
        return groups.all()

    def answer(self):
        for group, label in zip(self.questions(), ["Agree", "Disagree", "In between"], strict=True):
            group.get_by_role("radio", name=label, exact=True).check()
        self.button("Submit").click()
        expect(self.page.get_by_role("heading")).to_have_text("Thank you!")

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text and _EMPTY_SLOT not in message.text:
            self.errors.append(message.text)


def signed_in(new_tablet, school, path, **options):
    tablet = new_tablet(**options)
    cookies = school.lead.cookies.items()
    tablet.page.context.add_cookies(
        [{"name": k, "value": v, "url": school.url} for k, v in cookies]
    )
    tablet.page.goto(school.url + path)
    return tablet
