"""Chat with the strategy that is being edited, or with two conditions side by side."""

from collections.abc import Mapping
from typing import Any

from fastapi import APIRouter, Request, Response
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.tables import Account
from app.errors import UserError
from app.files.mistakes import Mistakes, checked
from app.settings import Settings
from app.staff.materials import store
from app.staff.materials.draws import drawing_strategy
from app.staff.materials.kinds import CONDITION_KIND, PROBLEM_KIND
from app.staff.materials.titles import menu_labels
from app.staff.materials.trial_chats import PracticeChat, is_of, start_again, try_message, turns_of
from app.study.conditions.condition_file import ConditionFile, make_tutor
from app.study.demo import as_in_the_demo
from app.tutor.conversation import MAX_MESSAGE_LENGTH
from app.tutor.fast.serving import unknown_features
from app.tutor.strategies.check import blanks_in
from app.tutor.strategies.strategy import Strategy
from app.tutor.tutor import Tutor, default_prompts
from app.web.access import Author, Worker
from app.web.forms import Fields, Submitted
from app.web.pages import page
from app.web.staff.workbench import strategy_form

router = APIRouter(prefix="/staff")


@router.get("/compare")
async def compare_page(request: Request, worker: Worker, account: Author) -> Response:
    async with worker.database.read() as db:
        values = await comparison_values(
            db, account, request.app.state.settings, request.query_params
        )
    return page(request, "staff/compare.html", 200, **values)


@router.get("/model")
async def model_readiness(request: Request, account: Author) -> Response:
    return page(request, "readiness.html")


@router.post("/trial")
async def open_chat(request: Request, worker: Worker, account: Author, form: Submitted) -> Response:
    async with worker.database.read() as db:
        values = await _values_of(request, db, account, form)
    return page(request, "staff/trial_log.html", 200, **values)


@router.post("/trial/clear")
async def clear_chat(
    request: Request, worker: Worker, account: Author, form: Submitted
) -> Response:
    async with worker.database.write() as db:
        values = await _values_of(request, db, account, form)
        await start_again(db, values["practice"])
    return page(request, "staff/trial_log.html", 200, **values | {"turns": []})


@router.post("/trial/messages")
async def send(request: Request, worker: Worker, account: Author, form: Submitted) -> Response:
    text, settings = form.text("text"), request.app.state.settings
    if not 0 < len(text) <= MAX_MESSAGE_LENGTH:
        raise UserError(f"Type a message of up to {MAX_MESSAGE_LENGTH:,} characters.")
    async with worker.database.read() as db:
        values = await _values_of(request, db, account, form)
        tutors = [await _condition_tutor(db, side, settings) for side in values["sides"]]
    tutors = tutors or [_strategy_tutor(_strategy_in(form), settings)]
    forced = [_forced(form, side, tutor) for side, tutor in enumerate(tutors)]
    chat, earlier, now = values["practice"], values["turns"], worker.clock()
    turns = await try_message(
        worker.database, worker.provider, chat, earlier, tutors, forced, text, now
    )
    return page(request, "staff/trial_log.html", 200, **values | {"turns": turns})


async def comparison_values(
    db: AsyncSession, account: Account, settings: Settings, asked: Mapping[str, str] | None = None
) -> dict[str, Any]:
    """Of V1 and V2, unless others are asked for."""
    chosen = {key: (asked or {}).get(key, "") for key in ("problem", "left", "right")}
    values = await practice_values(db, account, settings, chosen)
    return values | {"conditions": await store.names(db, CONDITION_KIND)}


async def practice_values(
    db: AsyncSession,
    account: Account,
    settings: Settings,
    chosen: Mapping[str, str],
    on_the_page: Strategy | None = None,
) -> dict[str, Any]:
    """For a chat's templates. `chosen` names a problem, and a strategy or two conditions."""
    problems = await store.items(db, PROBLEM_KIND)
    problem = store.named(problems, chosen["problem"] or "consistency", "problem").value
    strategy, sides = chosen.get("strategy", "")[:100], []
    if not strategy:
        conditions = await store.items(db, CONDITION_KIND)
        names = (chosen["left"] or "V1", chosen["right"] or "V2")
        named = (store.named(conditions, name, "condition").value for name in names)
        sides = [as_in_the_demo(condition, settings) for condition in named]
    chat = PracticeChat(account, strategy or "/".join(side.name for side in sides), problem)
    shown: list[Strategy | Tutor | None] = [on_the_page] if strategy else []
    for side in sides:
        try:
            shown.append(await store.tutor_of(db, side, settings))
        except Mistakes:
            shown.append(None)
    return {
        "practice": chat,
        "is_current": lambda turn, side: is_of(turn.tutor, shown[side]),
        "sides": sides,
        "drawing": [drawing_strategy(own) if isinstance(own, Tutor) else own for own in shown],
        "problems": menu_labels(problems.values()),
        "greeting": default_prompts().greeting,
        "turns": await turns_of(db, chat),
    }


async def _values_of(
    request: Request, db: AsyncSession, account: Account, form: Fields
) -> dict[str, Any]:
    chosen = {key: form.text(key) for key in ("problem", "strategy", "left", "right")}
    if "/" in chosen["strategy"]:  # It would name a comparison's chat.
        raise UserError("There is no such strategy.")
    return await practice_values(
        db, account, request.app.state.settings, chosen, _strategy_in(form)
    )


def _forced(form: Fields, side: int, tutor: Tutor) -> dict[str, bool]:
    """By trial: true for its arrow's own intent."""
    trials = strategy.trials if (strategy := drawing_strategy(tutor)) else {}
    chosen = {name: form.text(f"force.{side}.{name}") for name in trials}
    return {name: key == "to" for name, key in chosen.items() if key in ("to", "otherwise")}


def _strategy_in(form: Fields) -> Strategy | None:
    """The editor's form as it stands, saved or not."""
    try:
        return checked(Strategy, strategy_form.from_form(form))
    except Mistakes:
        return None


async def _condition_tutor(db: AsyncSession, condition: ConditionFile, settings: Settings) -> Tutor:
    try:
        return await store.tutor_of(db, condition, settings)
    except Mistakes as mistakes:
        raise UserError(f"The condition {condition.name!r} cannot run: {mistakes}") from None


def _strategy_tutor(strategy: Strategy | None, settings: Settings) -> Tutor:
    """With V1's other settings."""
    if strategy is None or blanks_in(strategy):
        raise UserError("To try the strategy, first mend what the checks found.")
    condition = ConditionFile(name="trial")
    if settings.embedded and strategy.features and not unknown_features(strategy):
        condition = ConditionFile(name="trial", tracer="fast")  # As in the demo.
    return make_tutor(condition, settings, lambda name: strategy)
