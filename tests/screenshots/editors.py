"""Pages that need no student."""

ADDRESS = "https://tutor.school.example"
NAMES = ("Ann Example", "Ben Sample", "Zoé Exemple", "Jörg Beispiel", "Pia Placeholder", "Tom Test")


def new_studies(school, camera):
    home = _from_template(school, "productive-failure")
    page = camera.researcher(school, home)
    camera.save("overview", page, top=page.locator("h1"), bottom=page.locator(".todo > li").first)

    page.goto(f"{school.url}{home}/classes")
    page.get_by_label("Class name").fill("9B")
    page.get_by_label("Paste the students' names").fill("\n".join(NAMES))
    page.get_by_role("button", name="Preview").click()
    page.locator("[name=address]").fill(ADDRESS)
    page.get_by_role("button", name="Make codes and slips").click()
    slips = page.locator(".slips")
    camera.save("slips", page, top=slips, bottom=slips)

    page.goto(f"{school.url}{_from_template(school, 'tutor-or-none')}/design")
    arms = page.locator(".card", has_text="What each condition gets")
    camera.save("steps", page, top=page.get_by_role("tablist"), bottom=arms)


def strategy(school, camera):
    page = camera.researcher(school, "/staff/strategies/productive-failure", height=906)
    page.locator("#graph svg").first.wait_for()
    camera.save("strategy", page, top=page.locator("h1"))


def _from_template(school, name):
    return school.lead.submit("/staff/studies/-/new", template=name).headers["hx-redirect"]
