"""What a report calls outcomes and problems, and what it must say whenever it names them."""

from app.analysis.results import Comparison, Contrast, Results, label


def labels(results: Results) -> dict[str, str]:
    return {outcome.id: label(outcome) for outcome in results.outcomes}


def title_of(problem: str, results: Results) -> str:
    return results.setting.problems.get(problem, problem) if results.setting else problem


def pair(comparison: Comparison | Contrast) -> str:
    return " \N{MINUS SIGN} ".join(comparison.conditions)


def is_partial(test: Comparison, results: Results) -> bool:
    """It leaves out some of its conditions' students, who could not have drawn both."""
    versions = results.setting.versions if results.setting else ()
    return bool(test.design_versions) and any(
        version.ran and len(version.weights.keys() & {*test.conditions}) == 1
        for version in versions
    )


def holm_is_used(results: Results) -> bool:
    tests: list[Comparison | Contrast] = [*results.comparisons, *results.models]
    return any(it.p_holm is not None for it in tests)
