"""How often trials' arrows held in a study's simulations, as their reports have it."""

import contextlib
from itertools import islice

from pydantic import TypeAdapter, ValidationError

from app.lab.runs.registry import RunRegistry
from app.study.trial_sizes import TrialRate

RATES = "trial_rates"  # In a report's data.
_MOST_READ = 5  # The design's form asks at each edit.
_STORED = TypeAdapter(dict[str, TrialRate])


def simulated_rates(registry: RunRegistry, study_key: str) -> dict[str, TrialRate]:
    """Each from the latest run that has it."""
    own = (
        registry.find(name)
        for name, run in registry.statuses().items()
        if (run.experiment, run.study_key) == ("simulate", study_key)
    )
    rates: dict[str, TrialRate] = {}
    for folder in islice(filter(None, own), _MOST_READ):
        if report := folder.stored_report():
            # A damaged run must not keep the study's pages from opening.
            with contextlib.suppress(ValidationError):
                rates = _STORED.validate_python(report.data.get(RATES, {})) | rates
    return rates
