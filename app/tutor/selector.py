"""Step 2 in the paper's V4: a model picks the intents, in place of the strategy's arrows."""

from collections.abc import Set

from app.files.decoding import storable
from app.files.fields import in_any_case
from app.frozen import Frozen, off_unless_given
from app.llm.chat import Call, Message
from app.llm.provider import Provider
from app.tutor.answers import (
    USUAL_TOKENS,
    justified_list,
    last_answer,
    until_readable,
    with_reminder,
)
from app.tutor.strategies.strategy import Strategy
from app.tutor.tutor import Selector
from app.tutor.vocabulary import one_or_more


class Choice(Frozen):
    intents: tuple[str, ...] = ()
    """The intents that the model picked."""
    justification: str = ""
    """Its reason."""
    fallback: str | None = None
    """Why choosing failed, if it did. The turn then fails too. Release 0.1 went on unsteered."""
    call: Call
    """Its call."""
    earlier_calls: tuple[Call, ...] = off_unless_given(())
    """Calls that came to nothing, and were made again."""


async def choose(
    provider: Provider, selector: Selector, strategy: Strategy, current: Set[str], features: str
) -> Choice:
    """The model sees what the arrows would: the previous intents and the features, and no text."""
    held = (f"\n- {strategy.features[letter].description}" for letter in features)
    state = (
        f"The tutor's previous intents: {', '.join(sorted(current)) or 'none'}.\n\n"
        f"In their latest message, the student:{''.join(held) or ' showed no notable feature.'}"
    )
    prompt = [_briefing(selector, strategy), Message(role="user", content=state)]

    async def ask(unreadable: bool) -> list[Call]:
        call = await provider.complete(
            with_reminder(prompt) if unreadable else prompt,
            selector.model,
            timeout=provider.at(selector.model).tracer_timeout,
            schema=justified_list("intents", selector.among, brief=selector.brief),
            usual_tokens=USUAL_TOKENS,
        )
        return [call]

    asked = await until_readable(ask, lambda text: _read_answer(selector, text))
    intents, justification = asked.answer or ((), "")
    return Choice(
        intents=intents,
        justification=justification,
        fallback=asked.failure.value if asked.failure else None,
        call=asked.calls[-1],
        earlier_calls=tuple(asked.calls[:-1]),
    )


def _read_answer(selector: Selector, text: str) -> tuple[tuple[str, ...], str]:
    answer = last_answer(text, "intents")
    written = one_or_more(answer.get("intents"))
    if not isinstance(written, list) or any(
        in_any_case(name) not in selector.among for name in written
    ):
        raise ValueError("the intents are missing, or are not among the choices")
    intents = tuple(sorted(set(map(in_any_case, written))))
    return intents, storable(str(answer.get("justification") or ""))


def _briefing(selector: Selector, strategy: Strategy) -> Message:
    intents = (f"{name}: {strategy.intents[name].instruction}" for name in selector.among)
    parts = [selector.prompt, "The intents:\n" + "\n".join(intents), selector.answer]
    return Message(role="system", content="\n\n".join(part.strip() for part in parts))
