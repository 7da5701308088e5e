"""The script takes every picture that the manual has, and still finds its way through the pages."""

import pytest

from tests.screenshots.exchanges import is_unfit
from tests.screenshots.pictures import IMAGES, NAMES, SCRIPTED, take
from tests.support.waiting import at_once


def test_it_knows_every_picture_and_each_is_small():
    assert sorted(path.name for path in IMAGES.iterdir()) == sorted(f"{name}.png" for name in NAMES)
    assert max(path.stat().st_size for path in IMAGES.iterdir()) < 150_000


def test_a_reply_about_the_student_is_unfit():
    assert is_unfit("The student's idea is wrong.")
    assert not is_unfit("What do you mean by consistent?")


@pytest.mark.slow
def test_it_takes_the_pictures_that_need_no_real_model(tmp_path):
    names = [name for names in SCRIPTED.values() for name in names]
    # On a thread of its own, because the journeys' Playwright may be running on this one.
    at_once(lambda folder: take(names, folder), [tmp_path])
    assert sorted(path.stem for path in tmp_path.iterdir()) == sorted(names)
