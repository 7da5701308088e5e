"""What one student's screen has shown, kept up to date by the chat page's own rules."""

import html
import math
import re
import time
from collections import defaultdict
from dataclasses import dataclass

from app.text.markdown import render_markdown, render_student
from benchmarks.drill.provider import REASONING_WORD

_REVISION = re.compile(r'data-revision="(\d+)"')
_SECONDS_LEFT = re.compile(r'data-seconds-left="([\d.]+)"')
_REPLY_NUMBER = re.compile(r"\bReply(\d+)")
_TITLE = re.compile(r"<summary>.*?<h1[^>]*>(.*?)</h1>", re.DOTALL)
_MESSAGE = re.compile(r'<div id="(sent|reply)-(\d+)"([^>]*)>(.*?)</div>', re.DOTALL)
_UNSEEN = re.compile(r'<span class="unseen">.*?</span>|<[^>]*>', re.DOTALL)


@dataclass(frozen=True)
class Reply:
    state: str
    words: str


class Screen:
    def __init__(self) -> None:
        self.revision = 0
        self.titles: set[str] = set()
        self.send_ids: set[str] = set()
        self.replies: dict[int, Reply] = {}
        # By turn, all that was ever shown as final. More than one is a fault.
        self.messages_seen: dict[int, set[str]] = defaultdict(set)
        self.replies_seen: dict[int, set[str]] = defaultdict(set)
        # By the provider's number: when each was first shown, whole or in part.
        self.replies_shown_at: dict[int, float] = {}
        self.showed_reasoning = False
        # On the student's own stopwatch; the last two by turn.
        self.runs_out_at = math.inf
        self.first_word_at: dict[int, float] = {}
        self.ended_at: dict[int, float] = {}

    @property
    def last_state(self) -> str:
        return self.replies[max(self.replies)].state if self.replies else "complete"

    def show(self, page: str) -> None:
        self.showed_reasoning |= REASONING_WORD in page or "think&gt;" in page
        self.titles.update(html.unescape(it) for it in _TITLE.findall(page))
        if not (found := _REVISION.search(page)) or int(found[1]) < self.revision:
            return
        self.revision = int(found[1])
        self.runs_out_at = time.monotonic() + float(_SECONDS_LEFT.findall(page)[0])
        for kind, turn, attributes, inside in _MESSAGE.findall(page):
            if kind == "sent":
                self.send_ids.update(re.findall(r'data-send-id="([^"]*)"', attributes))
                self.messages_seen[int(turn)].add(_words(inside))
            else:
                state = re.findall(r'data-version="\d+ (\w+)', attributes)[0]
                self._show_reply(int(turn), Reply(state, _words(inside)))

    def _show_reply(self, turn: int, reply: Reply) -> None:
        if reply.state != "writing" and reply != self.replies.get(turn):
            self.ended_at[turn] = time.monotonic()
        self.replies[turn] = reply
        if number := _REPLY_NUMBER.search(reply.words):
            self.replies_shown_at.setdefault(int(number[1]), time.monotonic())
            self.first_word_at.setdefault(turn, time.monotonic())
        if reply.state == "complete":
            self.replies_seen[turn].add(reply.words)


def as_message(text: str) -> str:
    return _words(render_student(text))


def as_reply(text: str) -> str:
    return _words(render_markdown(text))


def _words(markup: str) -> str:
    return " ".join(html.unescape(_UNSEEN.sub("", markup)).split())
