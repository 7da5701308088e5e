"""What students got, which arrows fired, and what the raters marked."""

from app.paper.compose import compose
from app.tutor.strategies.strategy import load_strategy
from tests.analysis.written import design

ARROWS = [
    {"from": "seek_strategy", "when": "a", "to": "hint"},
    {"from": "hint", "when": "a", "to": "correct"},
]


def steered_by(tmp_path, arrows):
    path = tmp_path / "own.yaml"
    fallbacks = [{"when": "not a", "to": "seek_strategy"}]
    path.write_text(f"name: own\nstart: seek_strategy\narrows: {arrows}\nfallbacks: {fallbacks}")
    conditions = design().model_dump(mode="json")["conditions"]
    conditions[0]["tutor"]["steering"]["strategy"] = load_strategy(str(path)).model_dump(
        mode="json"
    )
    return design(conditions=conditions)


def turn(features, intents, **facts):
    return {"features": features, "intents": intents, "tracer": "full", **facts}


def test_fidelity_counts_each_conditions_turns(export):
    turns = [
        turn("a", "hint correct", wait_ms=400),
        turn("", "hint", wait_ms=100, tracer_fallback=1),
        turn("a", "correct", wait_ms=200, reply_status="cut"),
        turn("a", "hint", wait_ms=300),
        {"reply_status": "pending"},
    ]
    export.student(turns=turns)
    export.student("V2", turns=[{}])
    steered, plain = export.results().fidelity
    assert (steered.turns, steered.traced, steered.tracer_fallbacks, plain.traced) == (5, 4, 1, 0)
    assert (steered.failed_replies, steered.intents) == ({"cut": 1}, {"hint": 3, "correct": 1})
    assert (steered.median_wait_ms, steered.p95_wait_ms, plain.p95_wait_ms) == (200, 400, None)


def test_the_graph_is_followed_from_the_last_complete_reply(export, tmp_path):
    export.designs = [steered_by(tmp_path, it) for it in (ARROWS, ARROWS, ARROWS[:1])]
    failed = turn("a", "correct", reply_status="timeout")
    export.student(
        turns=[turn("a", "hint"), failed, turn("a", "correct"), turn("", "seek_strategy")]
    )
    export.student(turns=[turn("a", "hint"), turn("a", "hint")], design_version=2)
    export.student(turns=[turn("a", "hint")], design_version=3)
    export.tables["turns"].reverse()
    first, amended = export.results().traffic
    assert (first.design_versions, first.turns, first.not_reproduced) == ((1, 2), 4, 1)
    assert (first.fired, first.intents["hint"]) == ((2, 1, 1), 2)
    assert (amended.design_versions, amended.fired) == ((3,), (1, 0))


def test_revealing_replies_come_from_the_ratings_that_are_used(export):
    def rate(session, rater, revealed, purpose="scoring", void=0, **facts):
        own = {"rating_id": f"{session}{rater}", "session_id": session, "rater": rater}
        usual = {"purpose": purpose, "used": 1, "finished_at": "2.3.26 9:00", "pf_score": 2}
        export.tables["ratings"].append(own | usual | facts)
        for number, at in enumerate(revealed, start=1):
            mark = {"kind": "step", "number": number, "value": "revealed", "turn": at, "void": void}
            export.tables["marks"].append(own | mark)

    scored = export.student(turns=[{}, {}, {}, {"reply_status": "cut"}], pf_score=2)
    unscored = export.student(turns=[{}])
    rate(scored, "ann", [1, 1, 3], guess="v1")
    rate(scored, "bo", [2], used=0)
    rate(scored, "gpt", [2], "model", void=1)
    rate(unscored, "cy", [1], finished_at=None)
    results = export.results()
    assert (results.fidelity[0].revealing, results.fidelity[0].model_revealing) == ((2, 3), (0, 3))
    guesses = results.reliability.guesses
    assert (results.reliability.raters, guesses.right, guesses.could_not_tell) == (2, 1, 1)
    [hidden] = export.results(hide_outcomes=True).fidelity
    assert (hidden.revealing, hidden.model_revealing) == (None, None)


def test_replies_that_were_shown_unsteered_head_the_report(export):
    export.student(turns=[turn("", "", tracer_fallback=1), turn("a", "hint")])
    export.student(turns=[turn("a", "", selector_fallback=1)])
    export.student(turns=[turn("", "", tracer_fallback=1, reply_status="rate_limited")])
    export.student("V2", turns=[{}])
    results = export.results(hide_outcomes=True)
    assert [arm.unsteered for arm in results.fidelity] == [2, 0]
    assert "not steered as designed: 2 of 3 in V1." in compose(results)[0].warnings[0]


def test_what_the_end_overtook_is_counted_but_neither_said_nor_failed(export):
    export.designs = [design(analysis={"exclude": ["tutor_failed"]})]
    unseen = turn("a", "hint", reply_status="unseen", giveaway="answer", tracer_fallback=1)
    export.student(turns=[unseen, {"reply_status": "unanswered"}])
    results = export.results()
    arm = results.fidelity[0]
    assert (arm.unseen, arm.unanswered, arm.unsteered) == (1, 1, 0)
    assert (arm.failed_replies, arm.intents, arm.detected) == ({}, {}, None)
    assert results.flow.arms[0].analysed == 1
    assert "status" not in " ".join(results.warnings)


def test_times_across_a_step_of_the_clock_are_unknown(export):
    waits = [turn("a", "hint", wait_ms=wait) for wait in (-992, 400, 2_000_000_000)]
    export.student(turns=waits, given_back_ms=-2000)
    arm = export.results().fidelity[0]
    assert (arm.median_wait_ms, arm.p95_wait_ms, arm.unknown_times) == (400, 400, 3)
