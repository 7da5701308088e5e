"""Does a model really see images? Some providers drop them, and the model then answers anyway."""

import asyncio
import io
import re
import secrets

from app.classroom.chat.drawings import MAX_IMAGES_A_PROMPT
from app.llm.chat import Ending, Message, PromptImage
from app.llm.faults import advice_on
from app.llm.provider import Provider
from app.llm.reasoning import without_reasoning
from app.render.wording import sentences
from app.settings import Settings
from app.study.conditions.condition_file import lesson_model

_COLOURS = ("red", "green", "blue", "yellow", "black")
_QUESTION = (
    "This last image has three stripes. Name their colours from left to right, in three words. "
    f"Each is one of: {', '.join(_COLOURS)}."
)
_ADVICE = "Choose a model that takes images, or write `images: no` in the study."


async def why_it_cannot_see(provider: Provider, settings: Settings, name: str) -> str:
    """Empty if it can. `name` is as a condition writes it. A guess is right once in 59 times."""
    stripes: tuple[str, ...] = _COLOURS[:3]
    while stripes == _COLOURS[:3]:  # The likeliest guess.
        stripes = tuple(secrets.SystemRandom().sample(_COLOURS, 3))
    picture = PromptImage(name="three stripes", png=await asyncio.to_thread(_striped, stripes))
    # As many as a chat sends, since some providers take only one.
    blank = PromptImage(name="blank paper", png=await asyncio.to_thread(_striped, ("white",) * 3))
    earlier = [
        Message(role="user", content="This image is blank.", pictures=(blank,)),
        Message(role="assistant", content="Yes, it is."),
    ] * (MAX_IMAGES_A_PROMPT - 1)
    prompt = [*earlier, Message(role="user", content=_QUESTION, pictures=(picture,))]
    model = lesson_model(settings, name)
    call = await provider.complete(prompt, model, timeout=provider.reply_timeout)
    if call.ending is Ending.REJECTED:
        return f"{name} refuses images, or more than one ({call.error}). {_ADVICE}"
    if call.ending is not Ending.COMPLETE:
        advice = sentences(advice_on(call.ending, call.error, model.provider), _ADVICE)
        return f"{name} did not answer about an image ({call.ending}). {advice}"
    named = re.findall(rf"\b(?:{'|'.join(_COLOURS)})\b", without_reasoning(call.text).lower())
    if (*dict.fromkeys(named),) != stripes:
        return f"{name} accepts an image, but could not say what it shows. {_ADVICE}"
    return ""


def _striped(colours: tuple[str, ...]) -> bytes:
    from PIL import Image

    image, out = Image.new("RGB", (100 * len(colours), 200)), io.BytesIO()
    for place, colour in enumerate(colours):
        image.paste(colour, (100 * place, 0, 100 * (place + 1), 200))
    image.save(out, "PNG")
    return out.getvalue()
