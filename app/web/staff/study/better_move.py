"""Keep the better move: a closed study's trial, settled in a new strategy.

It waits for the close because teachers can read saved strategies.
"""

from fastapi import APIRouter, Request, Response
from sqlalchemy.ext.asyncio import AsyncSession

from app.analysis.estimates import TrialEffect
from app.analysis.trial_words import effect_in_words
from app.db.events import Act, Kind
from app.db.studies import current_version
from app.db.tables import Study, StudyState
from app.downloads.jobs import trial_effects
from app.errors import UserError
from app.render.wording import capital, counted, sentences
from app.staff.materials.settling import save_once, settled
from app.staff.studies import store
from app.staff.studies.versions import frozen_versions
from app.study.design import Design
from app.study.trials import StudyTrial, trial_forms
from app.web.access import Researcher, Worker
from app.web.forms import Submitted
from app.web.pages import page
from app.web.staff.owned import own_study

router = APIRouter(prefix="/staff/studies/{slug}")


async def trials_run(
    db: AsyncSession, study: Study, pilot: bool = False
) -> dict[str, list[dict[int, StudyTrial]]]:
    """As `trial_forms` gives them, of the frozen versions that students met, or of the latest."""
    if pilot:
        latest = await current_version(db, study.id)
        return trial_forms({latest.version: Design.model_validate(latest.body)} if latest else {})
    versions = await frozen_versions(db, study)
    return trial_forms({each.stored.version: each.design for each in versions if each.students})


def why_not_yet(study: Study, pilot: bool) -> str:
    if pilot or not store.is_frozen(study):
        return "A pilot settles no trial. Keep a move from the study's results, once it is closed."
    if study.state != StudyState.CLOSED:
        return "Close the study first: teachers can read saved strategies, and so the result."
    return ""


@router.post("/keep-move")
async def keep_move(
    request: Request, worker: Worker, account: Researcher, slug: str, form: Submitted
) -> Response:
    async with worker.database.read() as db:
        study = await own_study(db, account, slug)
        _require_closed(study)
        forms = (await trials_run(db, study)).get(form.text("trial"), [])
        alpha = (await store.protocol_in(db, study)).analysis.alpha
    asked = (each for each in forms if str(max(each)) == form.text("version"))
    if not (versions := next(asked, None)):
        raise UserError("The study ran no such trial. Reload this page.")
    ran = versions[max(versions)]
    effects = await trial_effects(request.app.state.settings, study.slug, worker.clock())
    own = (each for each in effects if each.id == ran.trial.id)
    if not (effect := next((each for each in own if versions.keys() & each.design_versions), None)):
        raise UserError("No student's data are left of that trial, so nothing was saved.")
    evidence, p = _evidence(study, effect), effect.corrected_p
    if p is None or p >= alpha or not effect.difference:
        return page(request, "staff/study/kept.html", evidence=evidence, alpha=alpha, p=p, name="")
    winner = ran.arrow.to if effect.difference > 0 else ran.trial.otherwise
    strategy = settled(ran.strategy, ran.trial.id, winner, evidence)
    wanted = f"{ran.strategy.name[:30]}-{ran.trial.id}"
    async with worker.database.write() as db:
        study, act = await own_study(db, account, slug), Act(account, worker.clock())
        await store.lock(db, study)
        _require_closed(study)  # It may have opened again while the result was worked out.
        name, is_new = await save_once(db, strategy, wanted, account, act.at)
        if is_new:
            detail = f"the result of the trial {effect.trial}, as the strategy {name}"
            act.record(db, study.id, Kind.MOVE_KEPT, detail)
    return page(request, "staff/study/kept.html", strategy=strategy, name=name, is_new=is_new)


def _require_closed(study: Study) -> None:
    if why := why_not_yet(study, pilot=False):
        raise UserError(why)


def _evidence(study: Study, effect: TrialEffect) -> str:
    size = (
        f"In the study {study.slug}, {effect.trial} was drawn at {counted(effect.turns, 'turn')} "
        f"of {counted(effect.students, 'student')}."
    )
    if effect.difference is None:
        return sentences(size, effect.note) if effect.turns else "Its arrow never held."
    return sentences(
        size,
        capital(effect_in_words(effect)),
        "This result is exploratory." if effect.exploratory else "",
        "The sample is small." if effect.small else "",
    )
