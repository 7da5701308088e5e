"""Every number about the acts of some groups of conversations."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from app.acts.counts import EVERYONE, DialogueGroup
from app.acts.outcomes import links_in
from app.acts.shares import Share, contrasts_in, share_of, taus_in
from app.acts.tags import MANNERS, TAGS


class Analysis:
    def __init__(
        self, groups: Sequence[DialogueGroup], seed: int, descriptive: bool = False
    ) -> None:
        self.groups, self.descriptive = groups, descriptive
        self.shares = [
            share
            for it in groups
            for speaker in dict.fromkeys([EVERYONE, *it.speakers])
            for act in (*TAGS, *MANNERS)
            if (share := share_of(it, speaker, act))
        ]
        self.contrasts = [] if descriptive else contrasts_in(groups)
        self.taus = [*taus_in(groups, seed)]
        self.links = [] if descriptive else links_in(groups)
        if descriptive:
            self.shares = [share.model_copy(update={"ci95": None}) for share in self.shares]
            self.taus = [tau.model_copy(update={"ci95": None}) for tau in self.taus]

    @property
    def speakers(self) -> list[str]:
        return [*dict.fromkeys(speaker for it in self.groups for speaker in it.speakers)]

    @property
    def with_intervals(self) -> str:
        """For a caption."""
        return "" if self.descriptive else ", with 95% intervals"

    def of(self, speaker: str) -> dict[str, dict[str, Share]]:
        """By group, and then by act."""
        found: dict[str, dict[str, Share]] = {}
        for it in self.shares:
            if it.speaker == speaker:
                found.setdefault(it.group, {})[it.act] = it
        return found

    def as_json(self) -> dict[str, Any]:
        return {
            "tags_are": "model-labelled",
            "groups": [
                {
                    "group": it.name,
                    "conversations": it.conversations,
                    "chunks": sum(chunks for _, chunks in it.parts(EVERYONE, ())),
                    "untagged": it.untagged,
                    "follows": _nested(it.follows),
                    "replies": _nested(it.replies),
                }
                for it in self.groups
            ],
            "shares": [it.model_dump() for it in self.shares if it.act in TAGS],
            "contrasts": [it.model_dump() for it in self.contrasts],
            "kendall": [it.model_dump() for it in self.taus],
            "outcomes": [it.model_dump() for it in self.links],
        }


def _nested(pairs: Counter[tuple[str, str]]) -> dict[str, dict[str, int]]:
    return {first: {then: pairs[first, then] for then in TAGS} for first in TAGS}
