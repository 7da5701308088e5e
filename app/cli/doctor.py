"""`stratl doctor`"""

import asyncio
import json
from dataclasses import asdict

import typer

from app.cli.arguments import AsJson


def doctor(as_json: AsJson = False) -> None:
    """Check the database, the providers and the models, and say what to fix.

    It takes a turn with the settings' model, and in each condition of the studies that are not
    closed. It also sends each model a long text and a test image.

    It exits 1 if a check fails.
    """
    from app.classroom.checkup import check_everything
    from app.settings import load_settings

    findings = asyncio.run(check_everything(load_settings()))
    healthy = all(finding.status != "failed" for finding in findings)
    if as_json:
        print(json.dumps({"ok": healthy, "checks": [asdict(finding) for finding in findings]}))
    else:
        several, heading = len({finding.model for finding in findings} - {""}) > 1, ""
        for finding in findings:
            if several and finding.model != heading:
                heading = finding.model
                print(f"\n{heading or 'This server'}")
            print(f"{finding.status:<8} {finding.check:<9} {finding.detail}")
    if not healthy:
        raise typer.Exit(1)
