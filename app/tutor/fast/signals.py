"""The named numbers that say how a message stands to the checks, the problem and the tutor."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from app.maths.comparing import rounds_to, same
from app.maths.working import NUMBER
from app.text.words import stems
from app.tutor.fast.algebra import equations_in, is_multiple
from app.tutor.fast.checks import Checks, question_in
from app.tutor.fast.conclusion import Conclusion
from app.tutor.fast.reference import Numbers, Reference, numbers_in
from app.tutor.fast.results import WORKED_ON
from app.tutor.fast.stated import ARTICLE
from app.tutor.fast.sums import SUMMARIES, SumCheck
from app.tutor.fast.words import cues

Signals = dict[str, float]

_MAX_NUMBERS = 60
_NAME_OR_NUMBER = re.compile(rf"{NUMBER}|[a-z]+")
_OPENS_WITH_NUMBER = re.compile(r"(?:[a-z]+[ ,]++){0,2}[-~ (]*\.?\d")
_SUMMARY = re.compile(rf"\b({'|'.join(name for name in SUMMARIES if name != 'add')})s?\b")
_RANKING = re.compile(r"\b(?:so|most|\w{3,}est|best|wins?|answer|pick|choose)\b")


def of_checks(checks: Checks, reference: Reference) -> Signals:
    signals = {}
    answers = [checks.answer] if checks.answer else []
    for name, made in {"sums": checks.sums, "algebra": checks.algebra, "answer": answers}.items():
        verdicts = Counter(check.verdict for check in made)
        signals[f"{name}_right"] = _few(verdicts["right"])
        signals[f"{name}_all_right"] = float(bool(made) and verdicts["right"] == len(made))
        signals[f"{name}_wrong"] = float(verdicts["wrong"] > 0)
        signals[f"{name}_sign"] = float(verdicts["sign"] > 0)
    sides = [side for chain in checks.chains for side in chain]
    open_sums = [chain[0] for chain in checks.chains if len(chain) == 1 and not chain[0].is_number]
    expressions = [side for side in sides if side.letters and len(side.pieces) > 1]
    sound = [*reference.working, *reference.steps, *checks.heard]
    equations, steps = equations_in(checks.chains)[-3:], equations_in(sound)
    known = [any(is_multiple(equation, step) for step in steps) for equation in equations]
    for own in open_sums[-3:]:
        if own.letters and own.samples:
            samples = (side.samples for chain in sound for side in chain if side.samples)
            known.append(any(all(map(same, own.samples, other)) for other in samples))
    return signals | {
        "expressions": _few(len(expressions)),
        "algebra_known": float(any(known)),
        "algebra_unknown": float(bool(expressions) and not all(known)),
        "tutor_algebra": float(any(chain[0].letters for chain in checks.heard)),
        "open_sums": float(any(not side.letters for side in open_sums)),
        "only_numbers": float(bool(sides) and all(side.is_number for side in sides)),
    }


def of_numbers(student: str, tutor: str, checks: Checks, reference: Reference) -> Signals:
    """Where each number in the message may have come from."""
    numbers = list(dict.fromkeys(numbers_in(student)))[:_MAX_NUMBERS]
    heard = [float(number) for number in numbers_in(tutor)][-_MAX_NUMBERS:]
    worked = [check.stated for check in checks.sums + checks.algebra if check.verdict == "right"]
    sources = {
        "given": reference.given,
        "heard": Numbers(heard),
        "result": reference.results,
        "trap": reference.traps,
        "worked": Numbers(value for value in worked if value is not None),
        "derived": reference.derived,
        "one_step": Numbers(_one_step(heard[-5:])),
        "own_step": Numbers(_one_step([float(number) for number in numbers[-6:-1]])),
    }

    def source_of(number: str) -> str:
        known = next((name for name, source in sources.items() if source.has(number)), None)
        return known or ("near" if reference.results.gap(number) < 0.15 else "unknown")

    kinds = [source_of(number) for number in numbers]
    signals = {"numbers": _few(len(numbers)), "tutor_numbers": _few(len(heard))}
    opening = _OPENS_WITH_NUMBER.match(student)
    for kind in (*sources, "near", "unknown"):
        signals[f"count_{kind}"] = _few(kinds.count(kind))
        signals[f"last_{kind}"] = float(kinds[-1:] == [kind])
        signals[f"opens_{kind}"] = float(bool(opening) and kinds[:1] == [kind])
    for kind in ("result", "one_step", "derived"):
        signals[f"last_also_{kind}"] = float(bool(numbers) and sources[kind].has(numbers[-1]))
    shares = [
        end.value * scale
        for *_, end in checks.chains[-3:]
        if end.value and ("/" in end.pieces or "%" in end.pieces or end.value < 1)
        for scale in (1, 100)
    ]
    gaps = (reference.results.gap(str(share)) for share in shares)
    signals["share_is_result"] = float(any(gap < 0.005 for gap in gaps))
    return signals


def of_solution(student: str, tutor: str, reference: Reference) -> Signals:
    """How much of the reference solution's results the message gives."""
    numbers = numbers_in(student)[-_MAX_NUMBERS:]
    stated = Numbers(map(float, numbers))
    # 3.2 gives 3.24, but 138 does not give 138.72.
    rounded = Numbers(float(number) for number in numbers if "." in number)

    @cache
    def gives(result: float) -> bool:
        return stated.gap(str(result)) < 1e-9 or rounded.gap(str(result)) < 0.007

    def share(results: Sequence[float]) -> float:
        return sum(map(gives, results)) / max(len(results), 1)

    lists = [share(line) for line in reference.lines if len(line) > 2]
    last = reference.lines[-1] if reference.lines else []
    final = share(reference.final.values)
    asked = stems(question_in(tutor))
    fits = [(gives(result), _overlap(asked, words)) for result, words in reference.labels]
    new = [number for number in numbers if not reference.given.has(number)]
    whole = [float(number) for number in new if "." not in number]
    totals = [sum(whole[-count:]) for count in range(4, min(len(whole), 8) + 1)]
    return {
        "covers_results": share(reference.results.values),
        "covers_final": final,
        "covers_all_final": float(final == 1),
        "covers_list": float(1 in lists),
        "nearly_covers_list": float(1 not in lists and any(covered >= 0.6 for covered in lists)),
        "covers_last_line": share(last),
        "covers_all_last_line": float(share(last) == 1),
        "gives_last_result": share(last[-1:]),
        # Whether the result that it gives is the one that the tutor's words ask for.
        "asked_result": max((fit for found, fit in fits if found), default=0.0),
        "asked_other": max((fit for found, fit in fits if numbers and not found), default=0.0),
        "adds_up_to_given": float(any(total in reference.given.values for total in totals)),
    }


def of_names(student: str, tutor: str, reference: Reference) -> Signals:
    """Whom the message speaks of, and whether its numbers are true of them."""
    asked = _mentions(question_in(tutor), reference)
    subject = _only(asked)
    latest: dict[str, str] = {}
    holds: list[bool] = []
    for piece in _NAME_OR_NUMBER.findall(ARTICLE.sub("", student))[:300]:
        if name := _name(piece, reference):
            subject = name
        elif subject and piece[-1].isdigit() and not reference.given.has(piece):
            latest[subject] = piece
            holds.append(reference.names[subject].has(piece))
    named = _mentions(student, reference)
    clauses = re.split(r"[.;] |, | (?=so )", student)[-30:]
    verdicts = [clause for clause in clauses if _RANKING.search(clause)]
    picks = (name for verdict in verdicts[::-1] for name in _mentions(verdict, reference))
    picked = next(picks, None) or _only(named)
    ends_right = [reference.names[name].has(number) for name, number in latest.items()]
    summaries = _summary_checks(student, question_in(tutor), asked, reference)
    everyone = max(len(reference.names), 1)
    return {
        "names": len(set(named)) / everyone,
        "names_with_numbers": len(latest) / everyone,
        "names_right": sum(ends_right) / everyone,
        "names_wrong": float(not all(ends_right)),
        "names_one_wrong": float(len(ends_right) > 1 and ends_right.count(False) == 1),
        "named_numbers_right": _few(holds.count(True)),
        "named_numbers_wrong": _few(holds.count(False)),
        "summary_right": float(any(summaries)),
        "summary_wrong": float(not all(summaries)),
        "ranks_names": float(len(set(named)) > 1 and bool(verdicts)),
        "tutor_names": float(bool(asked)),
        "picks_winner": float(picked is not None and picked == reference.winner),
        "picks_other": float(None not in (picked, reference.winner) and picked != reference.winner),
    }


def of_words(student: str, tutor: str, reference: Reference) -> Signals:
    """Both texts are `plain`."""
    question = question_in(tutor)
    said = stems(student)
    signals = cues("student", student) | cues("tutor", question)
    [statement] = reference.parts["statement"]
    for name, lines in (reference.parts | {"tutor": [stems(tutor)]}).items():
        signals[f"like_{name}"] = max((_overlap(said, line) for line in lines), default=0.0)
        fresh = (_overlap(said - statement, line - statement) for line in lines)
        signals[f"fresh_{name}"] = max(fresh, default=0.0)
    words = student.count(" ") + 1
    return signals | {
        "length": math.log(min(words, 100)) / 4,
        "clauses": _few(len(re.findall(r"[.,?!;] \w| but | so ", student))),
        "short": float(words < 4),
        "long": float(words > 30),
        "asks": float("?" in student),
        "tutor_asks": float("?" in tutor),
        "tutor_silent": float(not tutor),
    }


def of_results(results: Sequence[SumCheck], conclusion: Conclusion) -> Signals:
    verdicts = {check.verdict for check in results}
    return {
        "results_right": float(verdicts == {"right"}),
        "results_wrong": float("wrong" in verdicts),
        "conclusion_reached": float(conclusion == "reached"),
        "conclusion_other": float(conclusion == "other"),
    }


def _summary_checks(
    student: str, question: str, asked: list[str], reference: Reference
) -> list[bool]:
    """For each name, whether the mean, total or range that is spoken of is among its numbers."""
    kinds = set(_SUMMARY.findall(student) or _SUMMARY.findall(question))
    if not kinds or ("variance" not in kinds and WORKED_ON.search(f"{question} {student}")):
        return []
    said: dict[str, list[str]] = {}
    subject = _only(asked)
    for piece in _NAME_OR_NUMBER.findall(ARTICLE.sub("", student))[:100]:
        subject = _name(piece, reference) or subject
        # One-letter names head rows, whose cells are seldom of one kind.
        if subject and len(subject) > 1 and subject in reference.series and piece[-1].isdigit():
            said.setdefault(subject, []).append(piece)
    return [
        any(
            rounds_to(SUMMARIES[kind](reference.series[name]), number)
            for kind in kinds
            for number in (numbers[0], numbers[-1])
        )
        for name, numbers in said.items()
    ]


def _one_step(values: list[float]) -> Iterator[float]:
    if values:
        yield from (sum(values), sum(values) / len(values))
    for place, one in enumerate(values):
        yield one * one
        for other in values[:place]:
            yield from (one + other, one - other, one * other, one * other / 100)
            if one and other:
                yield from (one / other, other / one, 100 * one / other, 100 * other / one)


def _name(word: str, reference: Reference) -> str | None:
    if word in reference.names:
        return word
    return word[:-1] if len(word) > 3 and word[-1] == "s" and word[:-1] in reference.names else None


def _mentions(text: str, reference: Reference) -> list[str]:
    words = re.findall("[a-z]+", ARTICLE.sub("", text))
    return [name for word in words if (name := _name(word, reference))]


def _only(names: list[str]) -> str | None:
    return names[0] if len(set(names)) == 1 else None


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    return len(one & other) / math.sqrt((len(one) + 1) * (len(other) + 1))


def _few(count: int) -> float:
    return math.log1p(min(count, 12)) / 2
