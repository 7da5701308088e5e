"""A study with trials on arrows, whose scripted students answer one move better than the other."""

from app.tutor.vocabulary import paper_vocabulary
from tests.support.model_server import Says, traced
from tests.support.study import Study

HINT = paper_vocabulary().intents["hint"].instruction
PLAN = {"trials": ["after_error"]}


def strategy(to="guide_self_correction", **trial):
    """`after_error` holds at each error, and `when_stuck` at each "how?"."""
    first = {"id": "after_error", "otherwise": "hint", "success": "f"} | trial
    second = {"id": "when_stuck", "otherwise": "state", "success": "d"}
    return {
        "name": "ours",
        "start": ["seek_strategy"],
        "arrows": [
            {"from": "any", "when": "a", "to": to, "trial": first},
            {"from": "any", "when": "g", "to": "prompt_intuition", "trial": second},
        ],
        "fallbacks": [{"when": "always", "to": "seek_strategy"}],
    }


def _rule(body):
    if body.get("stream"):
        hinted = any(HINT in message["content"] for message in body["messages"])
        return Says("Try the range." if hinted else "Look again.")
    latest = body["messages"][-1]["content"]
    return traced(max("adfg", key=lambda letter: latest.rfind(f"mark {letter} ")))


class TrialStudy(Study):
    def __init__(self, school, model, state="open", graph=None, **keys):
        model.rule = _rule
        usual = {
            "conditions": [{"name": "Tutor", "based_on": "V1", "strategy": "ours"}],
            "strategies": [graph or strategy()],
            "analysis": PLAN,
            "messages_a_minute": "none",
        }
        super().__init__(school, state, **usual | keys)

    def chat(self, *features, code=None):
        student = self.student(code)
        for letter in features:
            student.say(f"mark {letter} of mine")

    def teach(self, after_a_hint):
        """Eight students err six times each, and mend it after one of the two moves."""
        for number, code in enumerate(self.codes(8)):
            student = self.student(code)
            for turn in range(6):
                page = student.say("mark a of mine")
                hinted = page.rfind("Try the range.") > page.rfind("Look again.")
                # The first two students start against the rule, so that success varies.
                is_mended = (hinted == after_a_hint) != (turn == 0 and number < 2)
                student.say(f"mark {'f' if is_mended else 'd'} now")
