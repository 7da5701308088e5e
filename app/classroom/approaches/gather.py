"""Gather a class's approaches: read its messages, group them, and store the groups."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sqlalchemy import delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.approaches.by_model import group_by_model
from app.classroom.approaches.by_words import group_by_words
from app.classroom.approaches.groups import SKETCHES, Group
from app.classroom.approaches.sources import StudentWords, current_run, is_flagged, said_in
from app.classroom.limits import is_over_budget
from app.classroom.worker.state import WorkerState
from app.content.problem import Problem
from app.db.events import Act, Kind
from app.db.studies import lock_class
from app.db.tables import Run, SchoolClass, Study, new_id
from app.db.tables.approaches import Approach, Gathering, Method, Quote
from app.errors import UserError
from app.llm.chat import ModelSettings
from app.settings import Settings
from app.study.conditions.condition_file import is_embedded, lesson_model
from app.study.design import Design
from app.study.hosts import models_by_host
from app.study.languages import Language, translator


@dataclass
class _Work:
    """One problem's, on its way from the database and back."""

    problem: Problem
    language: Language
    said: list[StudentWords]
    model: ModelSettings | None
    groups: list[Group] = field(default_factory=list)
    method: Method = Method.WORDS
    cost: str = ""

    def in_words(self) -> str:
        messages = "1 message" if len(self.said) == 1 else f"{len(self.said)} messages"
        return f"{self.problem.id}: {messages}, by {self.method}{self.cost}"


async def gather(
    worker: WorkerState, settings: Settings, school_class: SchoolClass, act: Act
) -> None:
    async with worker.database.snapshot() as db:
        run = await current_run(db, school_class.id)
        works = await _to_do(db, worker, settings, school_class, run)
    if not works:
        return
    await asyncio.gather(*(_group(worker, work) for work in works))
    async with worker.database.write() as db:
        await lock_class(db, school_class.id)  # As a withdrawal does.
        kept = {message.key for message in await said_in(db, school_class.id, run)}
        for work in works:
            still_there = [message for message in work.said if message.key in kept]
            await _store(db, school_class.id, run, work, still_there)
        detail = "; ".join(work.in_words() for work in works)
        act.record(db, school_class.study_id, Kind.APPROACHES_GATHERED, detail, school_class.id)


async def _to_do(
    db: AsyncSession, worker: WorkerState, settings: Settings, school_class: SchoolClass, run: Run
) -> list[_Work]:
    by_problem = defaultdict(list)
    for message in await said_in(db, school_class.id, run):
        by_problem[message.problem].append(message)
    if not by_problem:
        raise UserError("There is nothing to gather yet.")
    study = await db.get_one(Study, school_class.study_id)
    may_call = not await is_over_budget(db, study)
    # No budget counts these calls, so none is made twice over the same messages.
    by_model = select(Gathering.problem, Quote.session_id, Quote.turn).select_from(Quote)
    by_model = by_model.join(Gathering).filter_by(class_id=school_class.id, method=Method.MODEL)
    done = defaultdict(set)
    for problem, session_id, turn in await db.execute(by_model):
        done[problem].add((session_id, turn))

    works = []
    for name, said in sorted(by_problem.items()):
        if done[name] != {message.key for message in said}:
            design_ids = sorted({message.design_id for message in said})
            designs = [await worker.designs.get(db, design_id) for design_id in design_ids]
            told = all(map(worker.serves, designs))
            has_words = any(message.words for message in said) and bool(designs[-1].chats)
            model = _model(settings, designs[-1]) if may_call and told and has_words else None
            # An amendment may have added a host, of which earlier students were not told.
            host = worker.hosts[model.provider] if model else ""
            named = (models_by_host(each, worker.hosts) for each in designs if each.chats)
            if any(host not in hosts for hosts in named):
                model = None
            works.append(_Work(_problem(designs[-1], name), designs[-1].language, said, model))
    return works


def _model(settings: Settings, design: Design) -> ModelSettings | None:
    """One for the whole class, and among those that parents were told of. Never the embedded."""
    models = (condition.tutor.model for condition in design.chats)
    tutors = sorted(model.written for model in models if not is_embedded(model, settings))
    if not tutors:
        return None
    return lesson_model(settings, "" if settings.model_name in tutors else tutors[0])


def _problem(design: Design, name: str) -> Problem:
    problem, _ = design.problem(name), translator(design.language)
    return problem.model_copy(update={"approaches": tuple(map(_, problem.approaches))})


async def _group(worker: WorkerState, work: _Work) -> None:
    texts = _in_fair_order(work.said)
    if work.model:
        groups, call = await group_by_model(
            worker.provider, work.model, work.problem, work.language, texts
        )
        work.cost = " ({} read {} tokens and wrote {})".format(work.model.name, *call.tokens)
        if groups:
            work.groups, work.method = groups, Method.MODEL
            return
        work.method = Method.WORDS_AFTER_FAILURE
    work.groups = await asyncio.to_thread(group_by_words, work.problem, texts)


def _in_fair_order(said: Sequence[StudentWords]) -> list[str]:
    """Everyone's longest before anyone's second longest, so that a limit leaves no student out."""
    own = defaultdict(list)
    worded = [(words, message.participant_id) for message in said if (words := message.words)]
    for words, student in sorted(worded, key=lambda pair: (-len(pair[0]), pair[0])):
        own[student].append(words)
    ranked = sorted(pair for texts in own.values() for pair in enumerate(texts))
    return list(dict.fromkeys(text for _, text in ranked))


async def _store(
    db: AsyncSession, class_id: str, run: Run, work: _Work, kept: list[StudentWords]
) -> None:
    if not kept:
        return
    own = {"class_id": class_id, "run": run, "problem": work.problem.id}
    gathering = await db.scalar(select(Gathering).filter_by(**own))
    if gathering is None:
        db.add(gathering := Gathering(**own, method=work.method))
    gathering.problem_title = work.problem.title
    await db.flush()
    await _forget_flagged(db, gathering)
    # Rough groups never replace a model's.
    was_by_model = gathering.method in (Method.MODEL, Method.MODEL_THEN_WORDS)
    only_new = was_by_model and work.method is not Method.MODEL
    stored = await db.scalar(select(func.count()).where(Quote.gathering_id == gathering.id))
    if not only_new:
        gathering.method = work.method
    elif len(kept) > (stored or 0):
        gathering.method = Method.MODEL_THEN_WORDS
    groups = work.groups
    if len(kept) < len(work.said):
        # Somebody withdrew or was flagged meanwhile, and any title may hold their words.
        groups = [Group(group.texts, group.listed) for group in groups]
    _ = translator(work.language)
    listed, sketches = work.problem.approaches, _(SKETCHES)
    await regroup(db, gathering, listed, groups, kept, only_new=only_new, sketches=sketches)


async def _forget_flagged(db: AsyncSession, gathering: Gathering) -> None:
    """The pages have left these out since the flag: the quotes, and the model's titles."""
    flagged = delete(Quote).where(Quote.gathering_id == gathering.id, is_flagged(Quote.session_id))
    if (await db.scalars(flagged.returning(Quote.id))).all():
        by_model = update(Approach).filter_by(gathering_id=gathering.id, renamed=False)
        await db.execute(by_model.values(title=""))


async def regroup(
    db: AsyncSession,
    gathering: Gathering,
    listed: Sequence[str],
    groups: Sequence[Group],
    said: Sequence[StudentWords],
    *,
    only_new: bool,
    sketches: str = "",
) -> None:
    """A quote stays where it is if it was picked or moved, or its group was renamed.

    With `only_new`, every quote does. `sketches` names the group of those that no words place.
    """
    approaches = list(await db.scalars(select(Approach).filter_by(gathering_id=gathering.id)))
    stored = await db.scalars(select(Quote).filter_by(gathering_id=gathering.id))
    quotes = {(quote.session_id, quote.turn): quote for quote in stored}

    def add_approach(listed: str = "") -> Approach:
        approaches.append(Approach(id=new_id("a"), gathering_id=gathering.id, listed=listed))
        db.add(approaches[-1])
        return approaches[-1]

    # Even those that nobody is found to have tried, so that a quote can be moved there.
    by_listing = {approach.listed: approach for approach in approaches if approach.listed}
    if any(message.sketch for message in said):
        listed = [*listed, sketches]
    by_listing |= {listing: add_approach(listing) for listing in {*listed} - by_listing.keys()}
    unlisted = {approach.id: approach for approach in approaches if not approach.listed}
    was_in = {
        message.words: old.approach_id for message in said if (old := quotes.get(message.key))
    }
    goes_to: dict[str, tuple[str, int]] = {}
    for group in groups:
        approach = (
            by_listing.get(group.listed) or _earlier(group, was_in, unlisted) or add_approach()
        )
        approach.title = approach.title or group.title
        goes_to |= {text: (approach.id, place) for place, text in enumerate(group.texts)}
    await db.flush()

    named = {approach.id for approach in approaches if approach.renamed}
    for message in said:
        if (quote := quotes.get(message.key)) is None:
            quote = quotes[message.key] = Quote(id=new_id("q"), gathering_id=gathering.id)
            quote.session_id, quote.turn = message.key
            db.add(quote)
        elif only_new or quote.moved or quote.picked_at or quote.approach_id in named:
            continue
        otherwise = by_listing[sketches].id if message.sketch else None
        quote.approach_id, quote.place = goes_to.get(message.words, (otherwise, 0))
    await db.flush()

    used = {quote.approach_id for quote in quotes.values()}
    for approach in approaches:
        if not (approach.id in used or approach.listed or approach.renamed):
            await db.delete(approach)


def _earlier(
    group: Group, was_in: Mapping[str, str | None], unclaimed: dict[str, Approach]
) -> Approach | None:
    """Claims the stored group that held most of these messages, of those that were in any."""
    earlier = Counter(filter(None, map(was_in.get, group.texts)))
    for approach_id, count in earlier.most_common(1):
        if 2 * count >= earlier.total():
            return unclaimed.pop(approach_id, None)
    return None
