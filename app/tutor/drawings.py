"""What a prompt says of a student's sketch, which the model may or may not be shown."""

from app.llm.chat import PromptImage
from app.tutor.conversation import SketchInPrompt
from app.tutor.prompt_tags import SKETCH_TAG, for_the_tracer, marked

_SHOWN = "It is attached as an image. If you cannot make it out, do not guess what it shows."
_NO_LONGER_SHOWN = "It is no longer shown to you, so do not guess what it showed."
_HIDDEN = "You cannot see it. Never pretend that you can, and do not guess what it shows."
_ASK = "Say that you cannot see it, and ask the student to tell you about it."


def told(drawing: SketchInPrompt, *, to_the_tutor: bool) -> str:
    lines = [f"The student drew a sketch {drawing.background}."]
    if drawing.picture:
        lines.append(_SHOWN)
    elif drawing.was_shown:
        lines.append(_NO_LONGER_SHOWN)
    else:
        lines += [_HIDDEN, _ASK] if to_the_tutor else [_HIDDEN]
    if drawing.labels:
        lines += ["The labels that the student typed on it:", *drawing.labels]
    return marked(SKETCH_TAG, for_the_tracer("\n".join(lines)))


def pictures_of(drawing: SketchInPrompt | None) -> tuple[PromptImage, ...]:
    return (drawing.picture,) if drawing and drawing.picture else ()
