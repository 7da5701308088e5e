"""Step 3: write the prompt that carries the selected intents to the tutor's model."""

from collections.abc import Collection, Sequence

from app.content.problem import Problem
from app.llm.chat import Message
from app.text.figures import with_descriptions
from app.tutor.conversation import Conversation, Exchange
from app.tutor.drawings import pictures_of, told
from app.tutor.prompt_tags import STEERING_TAG, defused, marked
from app.tutor.strategies.strategy import Strategy
from app.tutor.tutor import Placement, Tutor


def steer(
    tutor: Tutor,
    conversation: Conversation,
    intents: Collection[str],
    facts: Sequence[str] = (),
    *,
    again: bool = False,
) -> list[Message]:
    """`again` adds the answer guard's note, after a reply that was held back."""
    briefing = tutor_briefing(tutor, conversation.problem, conversation.greeting)
    chat = _chat(conversation)
    if not (lines := steering_notes(tutor, intents, facts, again=again)):
        return [briefing, *chat]

    notes = marked(STEERING_TAG, defused("\n- ".join(lines)))
    placement: Placement = tutor.steering.placement if tutor.steering else "last-user"
    match placement:
        case "first-system":
            return [briefing.extended(notes), *chat]
        case "last-system":
            return [briefing, *chat, Message(role="system", content=notes)]
        case "last-user":
            return [briefing, *chat[:-1], chat[-1].extended(notes)]


def steering_notes(
    tutor: Tutor, intents: Collection[str], facts: Sequence[str] = (), *, again: bool
) -> list[str]:
    """The lines that are added to the prompt: a heading, any facts, then the instructions."""
    lines = [*facts]
    if tutor.steering and intents:
        lines += instructions(tutor.steering.strategy, intents)
    if again and tutor.answer_guard:
        lines.append(tutor.answer_guard.note)
    heading = tutor.grounding.heading if tutor.grounding else tutor.prompts.steering
    return [heading, *lines] if lines or (tutor.steering and intents) else []


def instructions(strategy: Strategy, intents: Collection[str]) -> list[str]:
    """Each selected intent's instruction, then the guards that none of them lifts."""
    chosen = [intent.instruction for name, intent in strategy.intents.items() if name in intents]
    guards = [guard.instruction for guard in strategy.guards if not {*guard.unless} & {*intents}]
    return [line for line in (*chosen, *guards) if line]


def tutor_briefing(tutor: Tutor, problem: Problem, greeting: str) -> Message:
    """The base prompt, which is the same on every turn."""
    # The greeting goes here because some chat templates demand that the user speaks first. It
    # comes before the problem because a small model copies whatever it read last.
    greeted = f"You have already greeted the student:\n{greeting}"
    parts = [tutor.prompts.tutor, greeted, f"Problem:\n{problem.statement}"]
    if tutor.sees_solution:
        parts.append(f"Reference solution, which the student must not see:\n{problem.solution}")
    if tutor.grounding:
        parts.append(tutor.grounding.reminder)
    content = with_descriptions("\n\n".join(part.strip() for part in parts))
    return Message(role="system", content=content)


def _chat(conversation: Conversation) -> list[Message]:
    # Those templates also demand that speakers alternate, so an unanswered message joins the next.
    chat: list[Message] = []
    unanswered: list[Exchange] = []
    for exchange in conversation.recalled:
        unanswered.append(exchange)
        if exchange.reply is not None:
            chat.append(_from_student(unanswered))
            chat.append(Message(role="assistant", content=defused(exchange.reply)))
            unanswered = []
    return [*chat, _from_student([*unanswered, conversation.latest])]


def _from_student(exchanges: list[Exchange]) -> Message:
    drawings = [exchange.drawing for exchange in exchanges if exchange.drawing]
    said = defused("\n\n".join(exchange.student for exchange in exchanges if exchange.student))
    parts = [said, *(told(drawing, to_the_tutor=True) for drawing in drawings)]
    pictures = tuple(picture for drawing in drawings for picture in pictures_of(drawing))
    return Message(role="user", content="\n\n".join(filter(None, parts)), pictures=pictures)
