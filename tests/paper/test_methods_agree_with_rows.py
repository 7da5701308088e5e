"""For random designs, amendments and classes, the methods say what the exported rows show."""

import random
import re
from collections import Counter, defaultdict
from datetime import timedelta
from importlib import metadata
from itertools import pairwise
from statistics import median

import pytest

from app.analysis.run import analyze
from app.db.tables import SchoolClass, Turn
from app.paper.methods import methods
from app.settings import Settings
from app.study.conditions.condition_file import ConditionFile, make_tutor
from tests.export.stored import START, StoredStudy

pytestmark = pytest.mark.slow

# Each tutor, by the words that must describe it.
TUTORS = {
    words: make_tutor(ConditionFile(name="any", **keys), Settings(model="made-up"))
    for words, keys in {
        "steered by the strategy “Productive Failure”": {},
        "steered by the strategy “Socratic questioning”": {"strategy": "socratic"},
        "not steered, with the usual base prompt": {"intents_from": "nowhere"},
        "not steered, with the base prompt “Be kind.”": {
            "intents_from": "nowhere",
            "prompt": "Be kind.",
        },
    }.items()
}
ITEM = {"id": "help", "text": "It helped.", "scale": ["No", "A little", "Yes"]}
VERSIONS = r"versions? \d(?:, \d\b)*(?: and \d\b)?"
LABEL = rf"[A-Z]\b(?: \({VERSIONS}\))?"
# They hold whatever the rows are.
ALWAYS_TRUE = (
    "The plan's primary outcome was Help. All other results are exploratory.",
    "Missing values were left out, and never counted as 0.",
)


def amended(chance, before):
    arms = [dict(arm) for arm in before["conditions"]]
    name = chance.choice([each for each in "ABCDEF" if each not in {arm["name"] for arm in arms}])
    spare = [each for each in TUTORS.values() if each not in [arm["tutor"] for arm in arms]]
    match chance.choice(["add", "remove", "rename", "swap", "weigh", "minutes", "contact"]):
        case "add" if spare:
            arms.append({"name": name, "weight": 1, "tutor": chance.choice(spare)})
        case "remove" if arms[1:]:
            arms.remove(chance.choice(arms))
        case "rename":
            chance.choice(arms)["name"] = name
        case "swap" if spare:
            chance.choice(arms)["tutor"] = chance.choice(spare)
        case "weigh":
            chance.choice(arms)["weight"] += 1
        case "minutes":
            return before | {"minutes": before["minutes"] + 5}
        case _:
            return before | {"contact": before["contact"] + "!"}
    return before | {"conditions": arms}


def run_study(folder, chance):
    stored = StoredStudy(Settings(data_dir=folder))
    tutors = chance.sample([*TUTORS.values()], chance.randint(1, 3))
    design = {
        "conditions": [
            {"name": name, "weight": 1, "tutor": tutor}
            for name, tutor in zip("ABC", tutors, strict=False)
        ],
        "minutes": 15,
        "contact": "The office",
        "equal_waits": chance.random() < 0.5,
        "analysis": {"primary_outcome": "help", "exclude": chance.choice([[], ["no_messages"]])},
    }
    for version in range(1, chance.randint(2, 5)):
        design = amended(chance, design) if version > 1 else design
        stored.version([ITEM], reason=f"Reason {version}" * (version > 1) or None, **design)
        for number in range(chance.randint(version == 1, 2)):
            class_id = f"c_{version}{number}"
            stored.waiting.append(SchoolClass(id=class_id, study_id=1, created_at=START))
            for seat in range(chance.randint(3, 12)):
                attend(stored, chance, f"s{version}{number}x{seat}", class_id, design)
    stored.export("csv", "jsonl")
    return stored


def attend(stored, chance, name, class_id, design):
    facts = {"condition": chance.choice(design["conditions"])["name"]}
    said = ["Hi"] * chance.randint(0, 3)
    answers = {"help": chance.randint(1, 3)} if chance.random() < 0.85 else {}
    if chance.random() < 0.08:
        facts, said, answers = facts | {"status": "withdrawn"}, [], {}
    facts["ended_at"] = START + timedelta(seconds=chance.randint(200, 900))
    first = len(stored.waiting)
    stored.session(name, said, answers, **facts)
    stored.waiting[first].class_id = class_id
    for row in stored.waiting[first:]:
        if isinstance(row, Turn):
            row.model = chance.choice(["made-up-0601", "made-up-0901"])


class Paragraph:
    """Each claim is taken out as it is checked, so none can go unchecked."""

    def __init__(self, text):
        self.whole = self.rest = text

    def says(self, claim, holds=True):
        assert (claim in self.rest) == bool(holds), (claim, self.whole)
        self.rest = self.rest.replace(claim, "", 1)

    def take(self, pattern):
        found = [*re.finditer(pattern, self.rest)]
        self.rest = re.sub(pattern, "", self.rest)
        return found


def counted(count, one="student", many="students"):
    return f"{count} {one if count == 1 else many}"


def numbers(text):
    return [int(each) for each in re.findall(r"\d+", text or "")]


def check_versions(text, lines, sessions):
    if len(lines) == 1:
        text.says(
            f"The study ran in StratL, and its design has the SHA-256 hash {lines[0]['hash']}."
        )
        return
    whose = "its design as frozen (version 1)"
    text.says(f"The study ran in StratL, and {whose} has the SHA-256 hash {lines[0]['hash']}.")
    text.says(f"It had {counted(len(lines) - 1, 'amendment', 'amendments')}.")
    for before, line in pairwise(lines):
        opening = f"Version {line['version']}, with the hash {line['hash']}, "
        (found,) = text.take(rf"{opening}(.*?) \(the reason given: “{line['reason']}”\)\.")
        assert re.fullmatch(change_between(before["design"], line["design"]), found[1])
    (found,) = text.take(r"Of the students, ([^.]*)\.")
    met = Counter(int(row["design_version"]) for row in sessions)
    assert numbers(found[1]) == [
        n for line in lines for n in (met[line["version"]], line["version"])
    ]


def change_between(before, after):
    old, new = ({arm["name"]: arm for arm in each["conditions"]} for each in (before, after))
    added, gone = "".join(new.keys() - old.keys()), "".join(old.keys() - new.keys())
    if added and gone:
        return f"renamed {gone} to {added}"
    if added or gone:
        return (
            rf"added the condition {added} \({words_for(new[added])}.*"
            if added
            else f"removed the condition {gone}"
        )
    for name, arm in new.items():
        if arm["weight"] != old[name]["weight"]:
            return f"changed the weight of {name} from {old[name]['weight']} to {arm['weight']}"
        if arm != old[name]:
            return f"changed {name} from .* to .*"
    if before["minutes"] != after["minutes"]:
        return f"changed the time limit in minutes from {before['minutes']} to {after['minutes']}"
    return "changed the contact.*"


def words_for(arm):
    (words,) = (
        words for words, tutor in TUTORS.items() if tutor.model_dump(mode="json") == arm["tutor"]
    )
    return words


def check_assignment(text, ran):
    """Returns the label that the report gives to each version's conditions."""
    labels = {}
    at_random = "[Ss]tudents were assigned at random, in blocks within each class and problem, to"
    for found in text.take(
        rf"(?:In ({VERSIONS}), )?(?:{at_random} (.*?)(?:, in the ratio ([\d:]+))?"
        r"|[Tt]he only condition was (.*?), so nobody was randomised)\."
    ):
        for version in numbers(found[1]) or ran:
            arms = ran[version]["conditions"]
            weights = [arm["weight"] for arm in arms]
            assert (len(arms) > 1) == bool(found[2])
            assert numbers(found[3]) == (weights if len({*weights}) > 1 else [])
            for arm, label in zip(arms, re.findall(LABEL, found[2] or found[4]), strict=True):
                labels[version, arm["name"]] = label
    assert {version for version, _ in labels} == ran.keys()
    return labels


def check_arms(text, ran, labels):
    alike = defaultdict(set)
    for version, design in ran.items():
        for arm in design["conditions"]:
            alike[labels[version, arm["name"]]].add((words_for(arm), design["minutes"]))
    for label, kinds in alike.items():
        ((words, _),) = kinds
        assert text.take(rf"(?<!\w){re.escape(label)} was {re.escape(words)}.*?the model made-up\.")


def check_time(text, ran, sessions):
    (found,) = text.take(
        r"Each student had one problem, and the time limit with the tutor was (.*?)\."
    )
    limits = {
        version: int(minutes)
        for minutes, versions in re.findall(rf"(\d+) minutes(?: in ({VERSIONS}))?", found[1])
        for version in numbers(versions) or ran
    }
    assert limits == {version: design["minutes"] for version, design in ran.items()}
    spans = [int(row["chat_ms"]) / 60_000 for row in sessions if row["status"] != "withdrawn"]
    (found,) = text.take(r"The chats lasted a median of (\S+) minutes \(range (\S+) to (\S+)\)\.")
    assert [*map(float, found.groups())] == pytest.approx(
        [median(spans), min(spans), max(spans)], abs=0.0501
    )
    held = [
        v for v, design in ran.items() if design.get("equal_waits") and design["conditions"][1:]
    ]
    claims = text.take(rf"(?:In ({VERSIONS}), r|R)eplies in a faster condition were held back.*?\.")
    assert [numbers(found[1]) or [*ran] for found in claims] == [held] * bool(held)


def check_models(text, turns, label_of):
    (found,) = text.take(r"The provider named the model that answered as: (.*?)\.")
    claimed = Counter()
    for part in found[1].split("; "):
        arm = re.match(rf"in ({LABEL}), ", part)
        for model, count in re.findall(r"(made-up-\d+) \((\d+) repl", part):
            claimed[arm and arm[1], model] += int(count)
    by_arm = found[1].startswith("in ")
    assert claimed == Counter(
        (label_of[row["session_id"]] if by_arm else None, row["model"]) for row in turns
    )


def check_students(text, ran, sessions, label_of, answered):
    classes = counted(len({row["class_id"] for row in sessions}), "class", "classes")
    (found,) = text.take(
        rf"In all, {counted(len(sessions))} in {classes} took part \((.*?)\), on “[^”]*”\."
    )
    claimed = Counter({label: int(n) for n, label in re.findall(rf"(\d+) in ({LABEL})", found[1])})
    assert +claimed == Counter(label_of.values())

    stayed = [row for row in sessions if row["status"] != "withdrawn"]
    text.says(f"{counted(len(sessions) - len(stayed))} withdrew.", len(stayed) < len(sessions))
    has_rule = ran[max(ran)]["analysis"]["exclude"]
    kept = [row for row in stayed if not (has_rule and row["n_turns"] == "0")]
    excluded = len(stayed) - len(kept)
    assert len(
        text.take(rf"The plan's rules excluded {counted(excluded)} \(.*?: {excluded}\)\.")
    ) == bool(has_rule)
    valued = [row for row in kept if row["session_id"] in answered]
    text.says(f"Help was missing for {counted(len(kept) - len(valued))}.", len(valued) < len(kept))
    drawn = {version for version, design in ran.items() if design["conditions"][1:]}
    principle = " (intention to treat)" * bool(drawn and not has_rule)
    left = f"That left {counted(len(valued))} to be analysed, each"
    who = left if len(valued) < len(sessions) else "Every student was analysed"
    text.says(f"{who} in their assigned condition{principle}.")
    alone = sum(int(row["design_version"]) not in drawn for row in valued)
    claim = f"Of those, {alone} could have drawn no other condition, and are in no comparison."
    text.says(claim, alone and len(claimed) > 1)
    return valued


def check_tests(text, results, valued, labels, label_of):
    offered = defaultdict(set)
    for (version, _), label in labels.items():
        offered[label].add(version)
    tests = [test for test in results.comparisons if test.outcome == "help" and any(test.n)]
    for test in tests:
        both = set.intersection(*(offered[label] for label in test.conditions))
        among = Counter(
            label_of[row["session_id"]] for row in valued if int(row["design_version"]) in both
        )
        assert test.n == tuple(among[label] for label in test.conditions)
    tested = [test for test in results.comparisons if test.p is not None]
    text.says("On each problem, conditions were also compared by Welch's t-tests.", tested)
    if text.take(r"Two conditions were compared only among students who could have drawn either\."):
        assert len({frozenset(versions) for versions in offered.values()}) > 1
    else:
        assert all(offered[test.conditions[0]] == offered[test.conditions[1]] for test in tested)
    models = [model for model in results.primary.contrasts if model.p is not None]
    fitted = text.take(
        r"Conditions were compared by least squares on (\d+) students, "
        r"(with fixed effects for class, and|with) classical errors\. Tests were two-sided\."
    )
    assert len(fitted) == bool(models)
    for found in fitted:
        both = (set.intersection(*(offered[name] for name in each.conditions)) for each in models)
        among = ([row for row in valued if int(row["design_version"]) in own] for own in both)
        rows = max(among, key=len)
        assert int(found[1]) == len(rows)
        assert ("class," in found[2]) == (len({row["class_id"] for row in rows}) > 1)
    if text.take(r"Holm's correction for the contrasts applies to p, not to intervals\."):
        assert len(results.primary.contrasts) > 1


def check_plan_and_dates(text, lines, sessions):
    planned = text.take(r"For 80% power for an effect of 0.5 SD, .*? assumes no attrition\.")
    assert len(planned) == (len(lines[-1]["design"]["conditions"]) > 1)
    days = {row["started_at"][:10] for row in sessions if row["status"] != "withdrawn"}
    text.says(f"Students took part on {' '.join(days)} (UTC).")
    text.says(f"The analysis was made with StratL {metadata.version('stratl')}.")
    text.says("The export's designs.jsonl holds each prompt, problem and question word for word.")


@pytest.mark.parametrize("seed", range(30))
def test_each_number_and_claim_agrees_with_the_exported_rows(tmp_path, seed):
    stored = run_study(tmp_path / "data", random.Random(seed))
    lines, sessions = stored.lines("designs.jsonl"), stored.table("sessions.csv")
    met = {int(row["design_version"]) for row in sessions}
    ran = {line["version"]: line["design"] for line in lines if line["version"] in met}
    answered = {row["session_id"] for row in stored.table("responses.csv") if row["value"]}
    results = analyze(stored.out)
    text = Paragraph(methods(results).replace("\n", " "))

    check_plan_and_dates(text, lines, sessions)
    check_versions(text, lines, sessions)
    labels = check_assignment(text, ran)
    label_of = {
        row["session_id"]: labels[int(row["design_version"]), row["condition"]] for row in sessions
    }
    check_arms(text, ran, labels)
    check_time(text, ran, sessions)
    check_models(text, stored.table("turns.csv"), label_of)
    valued = check_students(text, ran, sessions, label_of, answered)
    check_tests(text, results, valued, labels, label_of)
    for claim in ALWAYS_TRUE:
        text.says(claim)
    assert text.rest.strip() == ""
