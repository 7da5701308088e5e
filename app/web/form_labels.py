"""A mistake as a form tells it: by the field's label, where a file's goes by its key."""

from app.files.mistakes import Mistakes, Place

# Where a label is not just its key in words. A test holds these to the forms.
_LABELS = {
    "language": "Students' language",
    "greeting": "The tutor's greeting",
    "waiting_room": "Keep students in a waiting room",
    "support_message": "For a student whose words suggest distress",
    "guardian_consent": "Require a guardian's consent",
    "assent": "What students are asked to agree to",
    "masking": "Mask personal details",
    "purpose": "What the study is for",
    "keep_until": "Keep students' data until",
    "questionnaire.text": "Statement or question",
    "questionnaire.kind": "Answered by",
    "questionnaire.id": "Name in the export",
    "scale": "Labels",
    "questionnaire.options": "Labels",
    "open": "Scoring guide",
    "several": "Tick all that apply",
    "score_name": "Name of the rubric's score",
    **dict.fromkeys(("pretest.kind", "posttest.kind", "test.kind"), "Answered by"),
    "optional": "May be skipped",
    "text": "Question",
    "answer": "Right answer",
    "tolerance": "Give or take",
    "pretest": "Pre-test",
    "pretest.id": "Name in the export",
    "posttest": "Post-test",
    "posttest.id": "Name in the export",
    "posttest_later": "Hold the post-test",
    "test.id": "Name in the export",
    "steps.id": "Name in the export",
    "steps.title": "Title for students",
    "steps.page": "What students read",
    "steps.teacher": "What students see while they wait",
    "problems.title": "Title",
    "problems.id": "Name",
    "hints": "Hint",
    "give": "Each student gets",
    "feedback": "Tell students whether an answer is right",
    "sketch": "Let students draw",
    "images": "The models take images",
    "conditions.images": "Takes images",
    "only": "Only for",
    "catch_up": "Students first finish the previous lesson",
    "assign_by": "Assignment",
    "audience": "Participants are",
    "entry": "They come in by",
    "id_parameter": "Parameter with their id",
    "max_participants": "Cap on participants",
    "finish_url": "Finishing address",
    "min_messages": "Messages before Finish",
    "min_minutes": "Minutes before Finish",
    "exclude": "Leave out",
    "effect_size": "Effect to detect",
    "icc": "Intraclass correlation",
    "explained": "Explained by covariates",
    "correlation": "Correlation between lessons",
    "price_in": "Price of a million tokens read",
    "price_out": "Price of a million tokens written",
    "id": "Name",
    "approaches": "Likely approaches",
    "intents_from": "Intents come from",
    "placement": "Instructions go",
    "tracer_model": "Tracer's model",
    "tracer_prompt": "Tracer's prompt",
    "hand_over": "Unsure turns go to the full tracer",
    "start_early": "Start the reply on guessed intents",
    "selector_model": "Selector's model",
    "selector_prompt": "Selector's prompt",
    "selector_intents": "It picks among",
    "prompt": "Base prompt",
    "sees_solution": "Sees the solution",
    "answer_guard": "Hold back a reply",
    "answer_guard_unless": "Intents that may tell a step",
    "start": "Intents before the first turn",
    "unless": "Except after",
    "guards.unless": "Lifted by",
    "features.description": "The student…",
    "by": "If one of these is selected",
    "problem_kind": "Kind of problem",
    "then": "Then this holds too",
}
# For a number that has no default to show.
_EXAMPLES = {
    "token_budget": "2,000,000",
    "price_in": "0.15",
    "price_out": "0.60",
    "temperature": "0.7",
    "top_p": "0.9",
    "output_limit": "500",
    "grade": "9",
    "minutes": "15",
}


def label_of(place: Place) -> str:
    keys = [part for part in place if isinstance(part, str)]
    in_words = keys[-1].replace("_", " ").capitalize()
    within = (_LABELS.get(f"{outer}.{keys[-1]}") for outer in reversed(keys[:-1]))
    return next(filter(None, within), _LABELS.get(keys[-1], in_words))


def in_form(words: str, place: Place) -> str:
    """`words` are those of a mistake or warning. Only a key of its own place is taken for one."""
    key, colon, cause = words.partition(": ")
    if not colon or key not in place:
        return words
    wants_number = cause.startswith(("write a number", "write a whole number"))
    if wants_number and key in _EXAMPLES and "such as" not in cause:
        cause = f"{cause.removesuffix('.')}, such as {_EXAMPLES[key]}."
    return f"{label_of((*place[: place.index(key)], key))}: {cause}"


def all_in_form(mistakes: Mistakes) -> str:
    return " ".join(in_form(str(mistake), mistake.place) for mistake in mistakes.found)
