import re

import pytest

from app.web.access import RULES, anyone, author, rater, researcher, staff, student
from app.web.server import ROUTERS
from tests.support.school import on_sqlite

FORM = {"Content-Type": "application/x-www-form-urlencoded"}
ROUTES = [route for router in ROUTERS for route in router.routes]


def rules_of(route):
    return {dependency.call for dependency in route.dependant.dependencies} & set(RULES)


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.name)
def test_every_route_declares_who_may_use_it(route):
    assert len(rules_of(route)) == 1


@on_sqlite
@pytest.mark.parametrize("cookie", ["", "nonsense", f"s_{'0' * 12}.{'0' * 48}"])
def test_a_students_routes_give_nothing_to_a_stranger(school, cookie):
    stranger = school.device()
    stranger.cookies["stratl_student"] = cookie
    form = {"send_id": "1", "text": "$x$"}
    for route in (route for route in ROUTES if rules_of(route) == {student}):
        (method,) = route.methods
        answer = stranger.request(method, route.path, data=form, params={"step": 1})
        assert answer.url.path == "/" or answer.text.startswith("event: ended"), route.path


def requests_under(*rules):
    for route in (route for route in ROUTES if rules_of(route) <= {*rules}):
        yield next(iter(route.methods)), re.sub(r"{.*?}", "x", route.path)


def test_the_only_open_staff_routes_are_the_ways_in():
    paths = {path for _, path in requests_under(anyone) if path.startswith("/staff")}
    assert paths == {"/staff", "/staff/code", "/staff/join/x"}


@on_sqlite
def test_staff_routes_give_nothing_to_a_student(school):
    device = school.student("V1")
    device.cookies["stratl_staff"] = device.cookies["stratl_student"]
    for method, path in requests_under(staff, author, researcher, rater):
        answer = device.request(method, path)
        assert (answer.url.path == "/staff") if method == "GET" else (answer.status_code == 401)


@on_sqlite
@pytest.mark.parametrize(
    ("role", "rules"), [("teacher", [researcher, rater]), ("rater", [author, researcher])]
)
def test_a_role_reaches_only_its_own_routes(school, role, rules):
    member = school.staff(role)
    form, refused = {"form_token": member.token}, list(requests_under(*rules))
    assert {("GET", "/staff/sessions"), ("GET", "/staff/sessions/x")} <= {*refused}
    for method, path in refused:
        answer = member.request(method, path, data=form)
        assert answer.status_code == 403
        assert f"not for {role}s" in answer.text


@on_sqlite
def test_every_staff_form_needs_its_accounts_token_and_this_site(school):
    other, own = school.staff("researcher").token, school.lead.token
    forgeries = [({}, {}), ({"form_token": other}, {}), ({"form_token": "é"}, {})]
    forgeries.append(({"form_token": own}, {"Origin": "http://a.test"}))
    for method, path in requests_under(staff, author, researcher, rater):
        for form, headers in forgeries if method == "POST" else ():
            assert school.lead.post(path, data=form, headers=headers).status_code == 403, path
    signing_in = school.browser().post("/staff", headers={"Sec-Fetch-Site": "cross-site"})
    assert signing_in.status_code == 403


def test_an_empty_or_odd_staff_request_gets_no_server_error(school):
    form = {"form_token": school.lead.token}
    odd = ["name", "id", "role", "account", "link", "problem", "strategy", "text", "opened", "add"]
    odd += ["remove", "arrows", "intents", "features", "start"]
    for method, path in requests_under(author, researcher, rater):
        for more in ({}, dict.fromkeys(odd, "\0 ²")):
            answer = school.lead.request(method, path.replace("/x", "/%00"), data=form | more)
            assert answer.status_code < 500, path


@on_sqlite
def test_pages_load_nothing_from_elsewhere_and_are_not_cached(school):
    page = school.student("V2").get("/chat")
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert "no-store" in page.headers["cache-control"]
    assert not re.search(r"https?://", page.text)


@on_sqlite
def test_the_cookie_is_out_of_scripts_reach_and_secure_behind_tls(school):
    form, proxied = {"code": school.codes(1)[0]}, {"X-Forwarded-Proto": "https"}
    answer = school.device().post("/", data=form, headers=proxied, follow_redirects=False)
    assert all(flag in answer.headers["set-cookie"] for flag in ("HttpOnly", "Secure", "SameSite"))


@on_sqlite
@pytest.mark.parametrize(
    "headers", [{"Sec-Fetch-Site": "cross-site"}, {"Origin": "http://a.test"}, {"Origin": "null"}]
)
def test_another_site_cannot_act_for_a_student(school, headers):
    assert school.student("V2").post("/chat/finish", headers=headers).status_code == 403
    assert school.export("v2").sessions[0]["status"] == "active"


@on_sqlite
def test_odd_requests_get_a_page_and_no_traceback(school, monkeypatch):
    device = school.student("V2")
    answers = {
        404: device.get("/nowhere"),
        400: device.get("/chat/updates?after=99999999999"),
        413: device.post("/", content=iter([b"code=" + b"x" * 70_000]), headers=FORM),
    }
    monkeypatch.setattr("app.web.student.chat.view_chat", None)
    answers[500] = device.get("/chat")
    for status, answer in answers.items():
        assert answer.status_code == status
        assert "<h1>Sorry!</h1>" in answer.text
        assert "Error" not in answer.text
