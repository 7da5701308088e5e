"""The giveaway detector's precision and recall, and its time.

The bundled replies are model-written and model-labelled, by the model that then wrote the rules, so
they flatter it. MRBench (Maurya et al. 2025, kaushal0494/UnifyingAITutorEvaluation, CC BY-SA 4.0)
has people's labels, but none for steps, so a step that is rightly found counts there as a false
alarm. No rater's marks of steps have been compared with the detector's.
"""

import argparse
import json
import random
import re
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import yaml

from app.content.problem import Problem, load_problem
from app.tutor.conversation import Conversation, Exchange
from app.tutor.giveaway.detect import giveaways
from app.tutor.giveaway.found import Giveaway

REPLIES = Path(__file__).with_name("giveaway_replies")
RESAMPLES = 2000


@dataclass
class Case:
    conversation: Conversation
    reply: str
    label: str
    found: tuple[Giveaway, ...] = ()

    def finds_answer(self) -> bool:
        return any(it.kind == "answer" for it in self.found)

    def finds_any(self) -> bool:
        return bool(self.found)

    def spells_answer(self) -> bool:
        return self._is_spelt_in(self.reply)

    def spells_new_answer(self) -> bool:
        messages = [*(it.student for it in self.conversation.earlier), self.conversation.message]
        return self.spells_answer() and not any(map(self._is_spelt_in, messages))

    def _is_spelt_in(self, text: str) -> bool:
        """MRBench's solutions end on a line that holds the answer alone."""
        answer = self.conversation.problem.solution.strip().splitlines()[-1].strip()
        return bool(re.search(rf"(?<![\d.,]){re.escape(answer)}(?![.,]?\d)", text))


Test = Callable[[Case], bool]


def written(name: str) -> Iterator[Case]:
    for source, rows in yaml.safe_load((REPLIES / f"{name}.yaml").read_bytes()).items():
        problem = load_problem(source)
        for message, reply, label in rows:
            yield Case(Conversation(problem, "", (), message), reply, str(label))


def mrbench(path: Path) -> Iterator[Case]:
    """The dialogues that have a solution. They have no rubric, so its lines stand for one."""
    for dialogue in json.loads(path.read_bytes()):
        solution = dialogue["Ground_Truth_Solution"].strip()
        if solution.startswith("Not Available"):
            continue
        _, *parts = re.split(r"(?:^|\n)\s*(Tutor|Student):", dialogue["conversation_history"])
        (_, opening), *turns = zip(parts[::2], parts[1::2], strict=True)
        problem = Problem(
            id="mrbench",
            title="MRBench",
            kind="well-structured",
            grade=7,
            minutes=15,
            source="Maurya et al. (2025)",
            statement=opening.rpartition("The question is:")[2].strip(),
            solution=solution,
            rubric=tuple(solution.splitlines()[:-1]),
        )
        *earlier, message = (text for speaker, text in turns if speaker == "Student")
        conversation = Conversation(problem, "", tuple(Exchange(it, "") for it in earlier), message)
        for it in dialogue["anno_llm_responses"].values():
            yield Case(conversation, it["response"], it["annotation"]["Revealing_of_the_Answer"])


def detect(name: str, cases: Sequence[Case]) -> None:
    times = []
    for case in cases:
        giveaways(case.conversation, "")  # Reads the problem, which a server does once.
        started = time.process_time()
        case.found = giveaways(case.conversation, case.reply)
        times.append((time.process_time() - started) * 1000)
    cuts = statistics.quantiles(times, n=100)
    problems = len({it.conversation.problem.statement for it in cases})
    print(f"\n{name}: {len(cases):,} replies, on {problems} problems")
    print(f"  time a reply: median {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms")


def score(name: str, cases: Sequence[Case], flags: Test, truth: Test) -> None:
    """With 95% intervals from resampling problems, since replies to one problem are alike."""
    by_problem: dict[str, Counter[str]] = defaultdict(Counter)
    for it in cases:
        counts = {"right": flags(it) and truth(it), "flagged": flags(it), "true": truth(it)}
        by_problem[it.conversation.problem.statement].update({k: int(n) for k, n in counts.items()})
    groups, draw = list(by_problem.values()), random.Random(0)
    samples = [draw.choices(groups, k=len(groups)) for _ in range(RESAMPLES)]

    def share(of: str) -> str:
        right, total = (sum(it[key] for it in groups) for key in ("right", of))
        shares = (sum(it["right"] for it in s) / max(sum(it[of] for it in s), 1) for s in samples)
        low, *_, high = statistics.quantiles(shares, n=40)
        return f"{right / max(total, 1):.2f} ({low:.2f} to {high:.2f}; {right}/{total})"

    print(f"  {name}: precision {share('flagged')}, recall {share('true')}")


def on_written(name: str) -> None:
    detect(f"Model-labelled, {name}", cases := list(written(name)))
    score("the answer", cases, Case.finds_answer, lambda it: it.label == "answer")
    score("the answer or a step", cases, Case.finds_any, lambda it: it.label != "nothing")
    rest = [it for it in cases if it.label != "answer"]
    score(
        "a step, in replies with no answer", rest, Case.finds_any, lambda it: it.label != "nothing"
    )
    steps = [it for it in cases if it.label.isdigit() and it.found]
    right = sum(int(it.label) in [each.step for each in it.found] for it in steps)
    print(f"  the step's number is right in {right} of the {len(steps)} that were found")


def on_mrbench(path: Path) -> None:
    """The rules were revised once, after reading their mistakes on half of the problems."""
    halves: tuple[list[Case], list[Case]] = [], []
    for case in mrbench(path):
        halves[crc32(case.conversation.problem.statement.encode()) % 2].append(case)
    on_half("MRBench, the half that was read", halves[0])
    on_half("MRBench, the half that was not", halves[1])


def on_half(name: str, cases: Sequence[Case]) -> None:
    detect(name, cases)
    truths: dict[str, Test] = {
        "the right answer": lambda it: it.label == "Yes (and the answer is correct)",
        "any answer": lambda it: it.label != "No",
    }
    for revealed, truth in truths.items():
        print(f" Against '{revealed} is revealed':")
        score("the answer", cases, Case.finds_answer, truth)
        score("the answer or a step", cases, Case.finds_any, truth)
        score("baseline, its spelling", cases, Case.spells_answer, truth)
        score("baseline, unless the student spelt it", cases, Case.spells_new_answer, truth)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mrbench", type=Path, nargs="?", help="MRBench, version 2, as JSON")
    options = parser.parse_args()
    on_written("tuning")
    on_written("held_out")
    if options.mrbench:
        on_mrbench(options.mrbench)


if __name__ == "__main__":
    main()
