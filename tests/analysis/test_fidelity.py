"""What students got, which arrows fired, and what the raters marked."""

from app.tutor.strategy import load_strategy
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
