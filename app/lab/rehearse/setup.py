"""From what was asked for to a rehearsal. Nothing is stored yet."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from sqlalchemy import exists, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.chat.messages import MAX_TURNS
from app.classroom.entry.link import places_left
from app.classroom.model_checkup import REAL_MESSAGES_A_MINUTE, USUAL_CLASS
from app.db.studies import classes_of, current_version, find_study, is_demo, tokens_spent
from app.db.tables import Participant, Session, Study, StudyState
from app.errors import UserError
from app.lab.rehearse.experiment import Rehearsal
from app.lab.rehearse.visit import Outlook
from app.lab.rehearse.ways import chat_minutes
from app.lab.runs.calls import JUDGE
from app.lab.runs.providers import ModelAt, Providers, refuse_idle_models
from app.lab.runs.records import Prices
from app.lab.students.persona import bundled_personas
from app.lab.students.student import STUDENT, Acting
from app.lab.tutors.turns import TUTOR
from app.render.wording import listed
from app.settings import EMBEDDED, Settings
from app.staff.studies.lifecycle import sound_design
from app.staff.studies.store import is_frozen, protocol_in
from app.study.conditions.condition_file import model_settings
from app.study.demo import DEMO, demo_design
from app.study.design import Design
from app.study.fast_version import changed_fast_tracer
from app.study.hosts import models_by_host, moved_hosts


@dataclass(frozen=True)
class RehearsalOptions:
    study: str
    url: str
    students: int
    turns: int
    pause: float
    seed: int
    tutor_model: str
    student_model: str
    judge_model: str
    enrolled: int | None
    lesson_turns: int | None
    prices: Prices


async def rehearsal_of(
    db: AsyncSession, choices: RehearsalOptions, providers: Providers
) -> Rehearsal:
    settings, url = providers.settings, _address(choices.url)
    # The rehearsal's own server makes the demo, as any does in an empty database.
    is_new = (
        choices.study.lower() == DEMO and not url and not await db.scalar(select(exists(Study)))
    )
    study = None if is_new else await find_study(db, choices.study)
    design = await _design(db, study, settings, url)
    other_model, has_chat = False, bool(chat_minutes(design))
    if not has_chat:
        named = {
            f"--{role}-model": getattr(choices, f"{role}_model") for role in (TUTOR, STUDENT, JUDGE)
        }
        refuse_idle_models(named, named, choices.judge_model, "no student of this study has a chat")
    elif choices.tutor_model:
        wanted = providers.find(choices.tutor_model)
        if other_model := design.models[TUTOR] != [wanted.name] or bool(wanted.provider):
            _check_may_change(study, design, wanted, url)
            design = await _design(db, study, providers.settings_for(wanted), url)
            if not any(wanted.name in names for names in design.models.values()):
                raise UserError(
                    "--tutor-model would have no effect, because each condition names its own "
                    "model. Leave it out."
                )

    models = {TUTOR: _tutor(design, settings, url)} if design.chats else {}
    student = providers.find(choices.student_model)
    # A second embedded model would take half of the memory and cores that are being tried.
    if has_chat and (choices.student_model or not student.embedded):
        models[STUDENT] = student
    if has_chat and choices.judge_model:
        models[JUDGE] = providers.find(choices.judge_model)
    judging = models.get(JUDGE)
    outlook = await _outlook(db, study, design, choices, other_model)
    if not url and (moved := moved_hosts(design, settings.hosts)):
        obstacle = f"it is frozen to {listed(moved)}, and the server uses {listed(moved.values())}"
        outlook = outlook.model_copy(update={"obstacle": obstacle})
    if not url and (changed := changed_fast_tracer(design.tutors.values(), settings.fast_tracer)):
        outlook = outlook.model_copy(update={"obstacle": changed})
    return Rehearsal(
        **{key: getattr(choices, key) for key in ("seed", "students", "turns", "pause")},
        models=models,
        study=study.slug if study else DEMO,
        study_key=study.key if study else "",
        url=url,
        design=design,
        personas=tuple(bundled_personas()),
        student=Acting.under(providers.settings_for(student)),
        judge=model_settings(providers.settings_for(judging), "") if judging else None,
        outlook=outlook,
    )


def _address(typed: str) -> str:
    if not (url := typed.strip().rstrip("/")):
        return ""
    try:
        parts = urlsplit(url)
        sound = parts.hostname and parts.port != 0 and len(url) <= 500
    except ValueError:
        sound = False
    # A password in it would be written into the run's folder.
    if not (sound and re.fullmatch(r"https?://[^\s@?#]+", url) and url.isprintable()):
        raise UserError(
            "Write --url as the address that students open, such as https://tutor.example.org, "
            "with no password, ? or #."
        )
    return url


async def _design(db: AsyncSession, study: Study | None, settings: Settings, url: str) -> Design:
    if study is None or (is_demo(study) and not url):
        return demo_design(settings)
    if study.erased_at and study.state == StudyState.CLOSED:
        raise UserError(f"{study.slug} is closed, and its data is erased. Rehearse a copy of it.")
    design = await sound_design(db, study, settings)
    piloted = await current_version(db, study.id) if study.state == StudyState.PILOT else None
    if (
        piloted
        and design.chats
        and (host := piloted.body.get("provider")) not in (None, design.provider)
    ):
        raise UserError(
            f"The pilot of {study.slug} uses {host}, but these settings name {design.provider}. "
            "Run this with the server's own settings."
        )
    return design


def _check_may_change(study: Study | None, design: Design, wanted: ModelAt, url: str) -> None:
    own = " and ".join(design.models[TUTOR])
    if wanted.provider:
        why = f"a study chooses its own providers. Write {wanted.name}@{wanted.provider} as a "
        why += "condition's model, or set OPENAI_BASE_URL instead"
    elif study is None or is_demo(study):
        why = url and f"the demo follows the running server, which uses {own}. Leave out --url"
    elif is_frozen(study):
        why = f"{study.slug} is frozen with {own}. Amend it, or rehearse a copy of it"
    elif study.state == StudyState.PILOT:
        why = f"the pilot's real students would get it in place of {own}. End the pilot first"
    else:
        why = ""
    if why:
        raise UserError(f"--tutor-model cannot be used: {why}.")


def _tutor(design: Design, settings: Settings, url: str) -> ModelAt:
    by_host = models_by_host(design, settings.hosts)
    host = ", ".join(host for host, roles in by_host.items() if TUTOR in roles)
    if url and not design.provider:
        # The demo names no provider, but only the embedded model is given a grammar.
        embedded = any(it.tutor.model.grammar for it in design.chats)
        host = EMBEDDED if embedded else "the server's provider" if settings.embedded else host
    return ModelAt(name=", ".join(design.models[TUTOR]), host=host)


async def _outlook(
    db: AsyncSession,
    study: Study | None,
    design: Design,
    choices: RehearsalOptions,
    other_model: bool,
) -> Outlook:
    assumed = max(USUAL_CLASS, choices.students)
    # The demo's spare codes are nobody's class.
    sizes = await _still_to_come(db, study) if study and not is_demo(study) else []
    places = await places_left(db, study, design) if study and design.entry == "link" else 0
    students = choices.enrolled or places or sum(sizes) or assumed
    budget, prices, obstacle = study.token_budget if study else None, {**choices.prices}, ""
    if study and budget is not None:
        budget = max(0, budget - sum(await tokens_spent(db, study.id)))
        obstacle = "" if budget else "its token budget is spent"
    if study and not other_model:
        protocol = await protocol_in(db, study)
        if protocol.price and "" not in prices:
            named = (name for names in design.models.values() for name in names)
            prices = dict.fromkeys(named, protocol.price) | prices
    return Outlook(
        students=students,
        enrolled=bool(places or sizes) and not choices.enrolled,
        class_size=min(students, max(sizes, default=assumed)),
        turns=choices.lesson_turns or min(MAX_TURNS, chat_minutes(design) * REAL_MESSAGES_A_MINUTE),
        budget_left=budget,
        messages_a_minute=study.messages_a_minute if study else None,
        prices=prices,
        obstacle=obstacle,
        other_model=other_model,
    )


async def _still_to_come(db: AsyncSession, study: Study) -> list[int]:
    """In each real class that has any."""
    real = Participant.class_id.in_([it.id for it in await classes_of(db, study)])
    unused = ~exists().where(Session.participant_id == Participant.id)
    counted = select(func.count()).where(real, unused, Participant.withdrawn_at.is_(None))
    return list(await db.scalars(counted.group_by(Participant.class_id)))
