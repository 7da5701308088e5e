"""Step 2 in the paper's V4: a model picks the intents, in place of the strategy's arrows."""

from collections.abc import Set

from app.content.fields import in_any_case
from app.decoding import storable
from app.frozen import Frozen
from app.llm.chat import Call, Ending, Message
from app.llm.provider import Provider
from app.tutor.answers import justified_list, last_answer
from app.tutor.strategy import Strategy
from app.tutor.tutor import Selector
from app.tutor.vocabulary import one_or_more


class Choice(Frozen):
    intents: tuple[str, ...] = ()
    justification: str = ""
    # Why choosing failed, if it did. The turn then goes on with no intents.
    fallback: str | None = None
    call: Call


async def choose(
    provider: Provider, selector: Selector, strategy: Strategy, current: Set[str], features: str
) -> Choice:
    """The model sees what the arrows would: the previous intents and the features, and no text."""
    held = (f"\n- {strategy.features[letter].description}" for letter in features)
    state = (
        f"The tutor's previous intents: {', '.join(sorted(current)) or 'none'}.\n\n"
        f"In their latest message, the student:{''.join(held) or ' showed no notable feature.'}"
    )
    call = await provider.complete(
        [_briefing(selector, strategy), Message(role="user", content=state)],
        selector.model,
        timeout=provider.tracer_timeout,
        schema=justified_list("intents", selector.among, brief=selector.brief),
    )
    if call.ending is not Ending.COMPLETE:
        return Choice(fallback=call.ending.value, call=call)
    answer = last_answer(call.text, "intents")
    written = one_or_more(answer.get("intents"))
    if not isinstance(written, list) or any(
        in_any_case(it) not in selector.among for it in written
    ):
        return Choice(fallback="invalid_answer", call=call)
    return Choice(
        intents=tuple(sorted(set(map(in_any_case, written)))),
        justification=storable(str(answer.get("justification") or "")),
        call=call,
    )


def _briefing(selector: Selector, strategy: Strategy) -> Message:
    intents = (f"{name}: {strategy.intents[name].instruction}" for name in selector.among)
    parts = [selector.prompt, "The intents:\n" + "\n".join(intents), selector.answer]
    return Message(role="system", content="\n\n".join(part.strip() for part in parts))
