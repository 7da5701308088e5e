"""All the English that needs a translation."""

import jinja2

from app.classroom.approaches.groups import SKETCHES
from app.content.problem import load_problem
from app.render.templates import FIGURE_WORDS
from app.resources import TEMPLATES
from app.study.built_in_texts import AGREEMENT
from app.study.design import USUAL_SUPPORT
from app.study.languages import ANSWER_IN, adult_words
from app.study.protocol import paper_study
from app.tutor.grounding.grammar import QUESTION_WORDS
from app.tutor.tutor import default_prompts


def translatable():
    jinja, study = jinja2.Environment(extensions=["jinja2.ext.i18n"]), paper_study()
    for path in sorted(TEMPLATES.rglob("*.html")):
        yield from (words for _, _, words in jinja.extract_translations(path.read_text("utf-8")))
    texts = [ANSWER_IN, QUESTION_WORDS, default_prompts().greeting, study.assent, study.purpose]
    texts += [USUAL_SUPPORT, *AGREEMENT, *FIGURE_WORDS, SKETCHES, *adult_words().values()]
    for item in study.questionnaire:
        texts += [item.text, *item.scale]
    for problem in map(load_problem, study.problems):
        texts += [problem.title, problem.statement, *problem.approaches]
    yield from (text.strip() for text in texts)
