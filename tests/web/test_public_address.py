import re

import pytest
from pydantic import ValidationError

from app.errors import UserError
from app.settings import Settings
from app.web.server import check_public_url
from tests.support.staff import PASSWORD


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def public_url():
    return "https://school.test/stratl"


@pytest.fixture
def settings(settings, public_url):
    return settings.model_copy(update={"public_url": public_url})


@pytest.mark.parametrize(
    ("public_url", "passed_on", "cookie", "path"),
    [
        ("https://school.test/stratl", "/", "__Secure-stratl_student", "/stratl"),
        ("https://school.test/stratl", "/stratl/", "__Secure-stratl_student", "/stratl"),
        ("https://school.test", "/", "__Host-stratl_student", "/"),
    ],
)
def test_cookies_and_redirects_follow_it_whether_or_not_the_proxy_takes_the_prefix_off(
    school, passed_on, cookie, path
):
    form, origin = {"code": school.codes(1)[0]}, {"Origin": "https://school.test"}
    answer = school.device().post(passed_on, data=form, headers=origin, follow_redirects=False)
    assert answer.headers["location"] == f"{path.rstrip('/')}/chat"
    name, *flags = answer.headers.get_list("set-cookie")[0].split("; ")
    assert name.startswith(f"{cookie}=")
    assert {"HttpOnly", "Secure", "SameSite=lax", f"Path={path}"} <= {*flags}
    assert "max-age" in answer.headers["strict-transport-security"]


def test_no_header_can_have_a_link_made_to_another_host(school):
    lead, form = school.device(), {"username": "lead", "password": PASSWORD}
    joined = lead.post(school.first_link(), data=form, follow_redirects=False)
    headers = {"Host": "other.test", "X-Forwarded-Host": "other.test"}
    headers["Cookie"] = joined.headers["set-cookie"].partition(";")[0]
    token = re.search(
        r'name="form_token" value="(\w+)', lead.get("/staff/team", headers=headers).text
    )
    form = {"form_token": token[1], "role": "teacher"}
    page = lead.post("/staff/team/invite", data=form, headers=headers).text
    assert ("https://school.test/stratl/staff/join/" in page, "other.test" in page) == (True, False)


def test_an_address_is_read_as_people_write_it_or_refused():
    assert (
        Settings(public_url=" HTTPS://School.test:443/a/b/ ").public_url
        == "https://school.test/a/b"
    )
    for wrong in (
        "school.test",
        "https://me@school.test",
        "https://school.test/?a",
        "https://a/../b",
    ):
        with pytest.raises(ValidationError, match="https://host"):
            Settings(public_url=wrong)
    with pytest.raises(UserError, match="pages of its own at /chat"):
        check_public_url(Settings(public_url="https://school.test/chat"))
