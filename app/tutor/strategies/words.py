"""Names, lists and a strategy's rules, in the words that pictures and reports use."""

from app.tutor.strategies.references import ANY
from app.tutor.strategies.strategy import Arrow, Fallback, Rule, Strategy


def spoken(name: str) -> str:
    return name.replace("_", " ")


def in_words(when: str, strategy: Strategy) -> str:
    return spoken(strategy.by_name(" ".join(when.lower().split())))


def sources_of(rule: Rule) -> list[str]:
    """None, if it may follow any intent."""
    return sorted({*rule.sources}) if isinstance(rule, Arrow) and ANY not in rule.sources else []


def rule_in_words(rule: Rule, strategy: Strategy) -> str:
    words = in_words(rule.when, strategy)
    if isinstance(rule, Fallback):
        return "otherwise" if words == "always" else f"otherwise, if {words}"
    unless = " or ".join(map(spoken, rule.unless))
    return f"{words}, except after {unless}" if unless else words


def when_it_holds(arrow: Arrow, strategy: Strategy) -> str:
    after = " or ".join(map(spoken, sources_of(arrow)))
    return (f"after {after}, " if after else "") + rule_in_words(arrow, strategy)
