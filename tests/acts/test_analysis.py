"""The figures on acts, against values worked out another way."""

import random

import numpy as np
import pytest
from scipy import stats

from app.acts.analysis import Analysis
from app.acts.counts import grouped
from app.acts.dialogue import Dialogue, Tagged
from app.acts.fitting import EXAMPLES, labelled_in
from app.acts.local import tags_of
from app.acts.report import sections_of
from app.acts.tags import TAGS
from app.stats.ratios import clustered_share
from benchmarks.acts import macro_f1, written


def talk(group, number, *messages, score=None):
    """The tutor and the student take turns. A message is its tags, or None if tagging failed."""
    outcomes = {} if score is None else {"Score": score}
    dialogue = Dialogue(
        id=f"{group}{number}",
        group=group,
        problem="p",
        unit=str(number),
        messages=(),
        outcomes=outcomes,
    )
    return dialogue, [
        Tagged(speaker=who, voice=who, chunks=("x",) * len(tags or "x"), tags=tags)
        for who, it in zip(["tutor", "student"] * 9, messages, strict=False)
        for tags in [it and it.split()]
    ]


def analysed(*talks):
    return Analysis(grouped(["V1", "V2"], talks), seed=0)


def test_shares_and_sequences_leave_out_what_got_no_tag():
    found = analysed(talk("V1", 1, "PF Q", "A RF", None, "S", "Q"))
    assert (found.of("all")["V1"]["Q"].share, found.of("tutor")["V1"]["Q"].share) == (2 / 6, 2 / 3)
    (group,) = found.groups
    assert group.replies == {("Q", "A"): 1, ("S", "Q"): 1}
    assert group.follows - group.replies == {("PF", "Q"): 1, ("A", "RF"): 1}
    assert group.untagged == 1


def test_a_longer_conversation_is_no_larger_a_sample():
    def span(times):
        talks = (talk("V1", n, f"{tag} " * times) for n, tag in enumerate("QQSSSS"))
        return analysed(*talks).of("tutor")["V1"]["Q"].ci95

    assert span(50) == pytest.approx(span(1))
    assert span(1) == pytest.approx(stats.binomtest(2, 6).proportion_ci(method="wilson"))


@pytest.mark.parametrize("one_is_most", [False, True])
def test_intervals_cover_the_true_share_when_conversations_are_few_and_unlike(one_is_most):
    draw = np.random.default_rng(0)
    sizes = draw.integers(10, 60, (1000, 6))
    if one_is_most:
        sizes = np.tile([1, 1, 1, 2, 20], (1000, 1))
    counts = draw.binomial(sizes, draw.beta(1.5, 3.5, sizes.shape))
    spans = (
        clustered_share([*zip(a, b, strict=True)], sum(b))[1]
        for a, b in zip(counts, sizes, strict=True)
    )
    assert sum(low <= 0.3 <= high for low, high in spans) >= 930


def test_whether_one_tutor_asks_more_is_welchs_test_on_conversations():
    asked = {"V1": [8, 9, 7, 9, 8], "V2": [2, 5, 1, 3]}
    talks = [
        talk(group, n, "Q " * it + "H " * (10 - it))
        for group, each in asked.items()
        for n, it in enumerate(each)
    ]
    asks, tells = (found := analysed(*talks)).contrasts
    welch = stats.ttest_ind(*(np.array(it) / 10 for it in asked.values()), equal_var=False)
    assert (asks.p, *asks.ci95) == pytest.approx((welch.pvalue, *welch.confidence_interval()))
    assert tells.p is None
    (said,) = sections_of(found, "condition")[0][0].paragraphs
    assert "asks in 82% of its chunks against 28%, which is clearly more" in said
    assert "too few or too alike" in said


def test_tau_is_scipys_and_does_not_depend_on_the_order_of_the_conversations():
    draw = random.Random(0)
    talks = [
        talk(group, n, " ".join(draw.choices(TAGS, range(11), k=9)))
        for group in ("V1", "V2")
        for n in range(6)
    ]
    (found,) = (analysis := analysed(*talks)).taus
    counts = [[it[tag].count for tag in TAGS] for it in analysis.of("all").values()]
    assert found.tau == pytest.approx(stats.kendalltau(*counts).statistic)
    assert found.ci95[0] < found.tau <= found.ci95[1]
    assert analysed(*talks[::-1]).taus == [found]


def test_an_outcome_is_linked_within_conditions_only():
    questions, scores = [1, 2, 3, 4, 5, 6, 7], [0, 2, 1, 1, 4, 3, 4]
    pairs = enumerate(zip(questions, scores, strict=True))
    links = analysed(*(talk("V1", n, "Q " * q + "S", score=s) for n, (q, s) in pairs)).links
    spearman = stats.spearmanr(questions, scores).statistic
    assert {it.act: it.rho for it in links} == pytest.approx({"Q": spearman, "S": -spearman})

    # V1 both asks more and scores higher, but within each, asking makes no difference.
    apart = [
        talk(group, n + 10 * more, "Q " * (more + n % 2) + "S", score=more + n // 2 % 2)
        for group, more in (("V1", 5), ("V2", 0))
        for n in range(8)
    ]
    assert [it.rho for it in analysed(*apart).links] == pytest.approx([0, 0], abs=1e-9)


def test_a_problem_that_two_modes_met_counts_once():
    def links(*modes):
        talks = (talk(it, n, "Q " * n + "S", score=n % 3) for it in modes for n in range(9))
        return [(it.n, it.rho, *it.ci95) for it in analysed(*talks).links]

    assert links("V1", "V2")[0] == pytest.approx(links("V1")[0])


def test_the_local_tagger_meets_its_target_on_chunks_that_it_was_not_fitted_to():
    examples = (it for file in EXAMPLES.glob("*.txt") for each in labelled_in(file) for it in each)
    seen = {chunk for message, _ in examples for chunk in message.chunks}
    pairs = [
        (given, label)
        for message, labels in written()
        for chunk, given, label in zip(message.chunks, tags_of(message), labels, strict=True)
        if chunk not in seen
    ]
    assert len(pairs) > 500
    assert macro_f1(pairs) >= 0.75
