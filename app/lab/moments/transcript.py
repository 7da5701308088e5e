"""A replay, for a reader."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.content.problem import Problem
from app.lab.moments.excerpt import Excerpt
from app.lab.moments.judge import MOVES, PASSES, Judgment, is_appropriate
from app.lab.moments.replay import Replay, ReplayTurn
from app.lab.moments.tutors import Tried
from app.lab.results.findings import Said, Transcript
from app.lab.tutors.turns import reply_in
from app.llm.chat import Call
from app.moments.moment import Moment
from app.text.figures import with_descriptions
from app.tutor.strategies.words import spoken

LINES_SHOWN = 12  # Of those before the cut. Real lessons have hundreds.
CONTINUATION_SHOWN = 1500


def in_short(moment: Moment, replay: Replay) -> dict[str, str]:
    shown: dict[str, str] = {"needed": moment.dimension}
    if verdict := replay.verdict:
        shown["model-labelled"] = verdict.direction + ", over-scaffolds" * verdict.over_scaffolds
        shown["appropriate"] = "yes" if is_appropriate(moment.dimension, verdict) else "no"
    return shown


def transcript_of(
    number: str, moment: Moment, problem: Problem | None, tried: Tried, replay: Replay
) -> Transcript:
    played = [it for turn in replay.turns for it in _said(turn, tried)]
    caption = "The replay" if tried.tutor else "How it really went on"
    closing = [(f"The student needed {moment.dimension}", moment.rubric.hint or "No reason given.")]
    if replay.caught_up:
        steps = (", ".join(map(spoken, it.intents)) or "none" for it in replay.caught_up)
        closing.append(("Intents before the cut", "; then ".join(steps) + "."))
    closing += judged(replay.judgment)
    if tried.tutor and (real := moment.student.reference.strip()):
        cut = real[:CONTINUATION_SHOWN] + "…" * (len(real) > CONTINUATION_SHOWN)
        closing.append(("How it really went on, which only the student saw", cut))
    return Transcript(
        heading=f"Moment {number}, {tried.id}",
        problem=with_descriptions(problem.statement) if problem else "",
        messages=[*lead_up([(it.role, it.text) for it in moment.context]), *under(caption, played)],
        closing=[*closing, ("The moment's id", moment.id)],
        calls=calls_of(replay.judgment),
    )


def lead_up(before: Excerpt) -> list[Said]:
    more = f": the last {LINES_SHOWN} of {len(before):,} messages" * (len(before) > LINES_SHOWN)
    return under(f"Before the cut{more}", [Said(*it) for it in before[-LINES_SHOWN:]])


def under(caption: str, said: Sequence[Said]) -> list[Said]:
    return [*(replace(it, caption=caption) for it in said[:1]), *said[1:]]


def judged(judgment: Judgment | None) -> Iterator[tuple[str, str]]:
    if judgment is None:
        yield "No verdict", "A call failed, so the replay broke off."
    elif failure := next(judgment.failures, None):
        yield "No verdict", f"The judge failed in {failure.step} ({spoken(failure.why)})."
    elif not judgment.calls:
        yield "Direction: neither", "The tutor left without a word."
    else:
        yield "What the tutor did (model-labelled)", judgment.description
        actions = (
            f"{number}. {it.what}\n→ {spoken(it.move).capitalize()} ({MOVES[it.move].way})"
            f"{', over-scaffolds' * it.over_scaffolds}. {it.reason}"
            for number, it in enumerate(judgment.actions, 1)
        )
        over = "over-scaffolds" if judgment.over_scaffolds else "does not over-scaffold"
        yield f"Direction: {judgment.direction}; {over} (model-labelled)", "\n".join(actions)


def calls_of(judgment: Judgment | None) -> dict[str, Call]:
    made = judgment.calls if judgment else ()
    return {f"judge, {step}": it for step, it in zip(PASSES, made, strict=False)}


def _said(turn: ReplayTurn, tried: Tried) -> list[Said]:
    """A split message's trace comes after its last part."""
    last = Said(turn.speaker, "", calls={"student": turn.call} if turn.call else {})
    if turn.record and tried.tutor:
        last = reply_in(tried.tutor, turn.record)
    *first, text = turn.messages or ("",)
    ends = [f"The {turn.speaker} ends {turn.ends} here."] * bool(turn.ends)
    last = replace(last, text=text, warnings=[*last.warnings, *ends])
    return [*(Said(turn.speaker, it) for it in first), last]
