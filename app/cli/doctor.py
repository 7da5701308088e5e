"""`stratl doctor`"""

import asyncio
import json
from dataclasses import asdict

import typer

from app.cli.arguments import AsJson


def doctor(as_json: AsJson = False) -> None:
    """Check the database, the provider and the model, and say what to fix.

    It makes up to three small model calls, and one for each model that a study sends images to.
    """
    from app.classroom.checkup import check_everything
    from app.settings import load_settings

    findings = asyncio.run(check_everything(load_settings()))
    healthy = all(finding.status != "failed" for finding in findings)
    if as_json:
        print(json.dumps({"ok": healthy, "checks": [asdict(finding) for finding in findings]}))
    else:
        for finding in findings:
            print(f"{finding.status:<8} {finding.check:<9} {finding.detail}")
    if not healthy:
        raise typer.Exit(1)
