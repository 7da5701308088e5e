"""A run of the lab."""

from tests.support.command import Stratl
from tests.support.lab import invoked


def conversation(school, camera):
    line = "simulate --conditions V1 --problems consistency --conversations 1 --turns 3 --yes"
    out = school.settings.data_dir / "runs/simulate"
    result = invoked(*line.split(), "--out", out, env=Stratl(school.settings).settings)
    assert result.exit_code == 0, (result.exception, result.stderr)
    page = camera.researcher(school, "/staff/lab/simulate", width=950)
    page.locator(".listed-items a").first.click()
    trace = page.locator(".trace").nth(1)
    trace.locator("summary").first.click()
    camera.save("lab", page, top=page.locator(".of-lab"), bottom=trace)
