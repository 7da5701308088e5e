"""The site's own settings, on small manuals. CI's checks build the real one."""

import re
import shutil
import subprocess
import sys

import pytest

from manual.source import ROOT

pytestmark = pytest.mark.slow
# With the anchors that GitHub gives them.
HEADINGS = {
    "sessions.csv": "sessionscsv",
    "A rater's `reply_status`": "a-raters-reply_status",
    "Größe, and --json": "größe-and---json",
}


@pytest.fixture
def build(tmp_path):
    def built(*links):
        shutil.copy(ROOT / "zensical.toml", tmp_path)
        for page in re.findall(r'"([\w/-]+\.md)"', (ROOT / "zensical.toml").read_text()):
            (tmp_path / "docs" / page).parent.mkdir(parents=True, exist_ok=True)
            text = "\n\n".join(["# Title", *(f"## {heading}" for heading in HEADINGS)])
            (tmp_path / "docs" / page).write_text(text, "utf-8")
        home = "# Home\n\n" + " ".join(f"[a link]({link})" for link in links)
        (tmp_path / "docs/README.md").write_text(home, "utf-8")
        command = [sys.executable, "-m", "zensical", "build", "--strict"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return built


def test_anchors_are_those_of_github_and_nothing_comes_from_another_host(build, tmp_path):
    run = build(*(f"lab.md#{anchor}" for anchor in HEADINGS.values()))
    assert run.returncode == 0, run.stderr
    page = (tmp_path / "site/index.html").read_text("utf-8")
    assert re.findall(r'<(?:link|script|img)[^>]*"(?:https?:)?//[^>]*', page) == []


@pytest.mark.parametrize("link", ["nowhere.md", "lab.md#nowhere", "#nowhere"])
def test_a_broken_link_fails_the_build(build, link):
    run = build(link)
    assert run.returncode != 0
    assert "does not exist" in run.stderr


def test_the_navigation_has_every_page():
    listed = re.findall(r'"([\w/-]+\.md)"', (ROOT / "zensical.toml").read_text())
    pages = [path.relative_to(ROOT / "docs").as_posix() for path in ROOT.glob("docs/**/*.md")]
    assert sorted(listed) == sorted(pages)
