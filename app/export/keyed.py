"""A question with the key that marks it now, and what makes two of them, or two answers, alike.

A person's mark is kept under what they read: the answer's words, and the key or guide. So it covers
later answers too, and lapses by itself when either changes.
"""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Self

from app.db.decisions import alike_form
from app.study.questions import Question
from app.text.figures import with_descriptions

BETWEEN_OPTIONS = " | "


@dataclass(frozen=True)
class KeyedQuestion:
    """Two are equal if they are marked alike, whatever their tests, versions, names and points."""

    digest: str  # Of its wording.
    key: str  # In words. That of an open question is its guide.
    question: Question = field(compare=False)
    language: str = field(compare=False)

    @classmethod
    def of(cls, question: Question, language: str) -> Self:
        within = f", within {question.tolerance:.15g}" if question.tolerance else ""
        key = question.open or BETWEEN_OPTIONS.join(sorted(question.answers)) + within
        digest = digest_of(question.kind, question.wording, language)
        return cls(digest, " ".join(key.split()), question, language)

    @property
    def name(self) -> str:
        return digest_of(self.digest, self.key)

    def alike(self, given: str) -> str:
        """The same for all answers that one decision covers. Empty for a blank."""
        if not self.question.options:
            return alike_form(given)
        return "\n".join(sorted(" ".join(each.split()) for each in self.question.chosen(given)))

    def in_words(self, given: str) -> str:
        options = self.question.options
        chosen = map(with_descriptions, self.question.chosen(given))
        return BETWEEN_OPTIONS.join(chosen) if options else given

    def reading(self, given: str, sketch: str) -> str:
        """Names what a rater reads of an open answer."""
        return digest_of(self.name, given.strip(), *filter(None, [sketch]))


def digest_of(*texts: str) -> str:
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:32]
