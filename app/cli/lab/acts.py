"""`stratl acts`"""

from enum import StrEnum
from typing import Annotated

import typer

from app.cli.lab.options import RunOptions, asking
from app.errors import UserError


class Tagger(StrEnum):
    LOCAL = "local"
    MODEL = "model"


@asking()
def acts(
    source: Annotated[
        str,
        typer.Argument(
            metavar="SOURCE",
            help="A run of duet or simulate, by its folder or listed name, or an export's folder; "
            "20,000 conversations at most.",
        ),
    ],
    tagger: Annotated[
        Tagger | None,
        typer.Option(
            case_sensitive=False,
            help="A small encoder that needs no key, or a language model. Default: local, unless "
            "--judge-model is given.",
        ),
    ] = None,
    judge_model: Annotated[
        str,
        typer.Option(
            metavar="MODEL",
            help="The model that tags: NAME, NAME@provider or @embedded. Default: STRATL_MODEL.",
        ),
    ] = "",
    pilot: Annotated[
        bool, typer.Option("--pilot", help="Of an export, take the pilot's sessions.")
    ] = False,
    model_scores: Annotated[
        bool, typer.Option("--model-scores", help="Of an export, take a model's scores.")
    ] = False,
    *,
    asked: RunOptions,
) -> None:
    """Tag each message's dialogue acts, and compare the modes or conditions.

    The acts are those of Zhang et al. (2025). An item is one conversation.

    All tags are model-labelled. The JSON adds `groups`; `shares` of chunks; `contrasts` of asking
    and telling, by Welch's test with Holm's adjustment; `kendall`, the tau-b between groups'
    shares; and `outcomes`, Spearman's correlations with them. `items.jsonl` has every chunk with
    its tag. The model tagger sends an export's messages to its provider.
    """
    from app.cli.lab import running
    from app.lab.acts.experiment import Tagging
    from app.lab.acts.sources import corpus_at
    from app.lab.runs.records import StudyTried

    if judge_model and tagger is Tagger.LOCAL:
        raise UserError("The local tagger calls no model. Leave out --judge-model.")
    providers = running.own_providers()
    corpus, run = corpus_at(source, providers.settings, pilot=pilot, model_scores=model_scores)
    model = providers.find(judge_model) if judge_model or tagger is Tagger.MODEL else None
    tagging = Tagging.of(corpus, run is None, model, asked.seed, providers)
    # Those who may not see a study's run may not see its conversations here.
    status = run.stored_status() if run else None
    study = None
    if status and status.study:
        # Today's holder of an older run's slug may be another study.
        study = StudyTried(status.study, status.study_key or "unknown")
    running.carry_out(tagging, providers, asked, study=study)
