"""`stratl problem ...`"""

import json
from typing import Annotated

import typer

from app.cli.arguments import AsJson

commands = typer.Typer(help="Work with problems.", no_args_is_help=True, rich_markup_mode=None)


@commands.command("list")
def list_problems(as_json: AsJson = False) -> None:
    """List the bank of problems that comes with StratL."""
    from app.content.problem import load_problem
    from app.resources import PROBLEMS

    bank = [load_problem(path.stem) for path in sorted(PROBLEMS.glob("*.yaml"))]
    columns = ["id", "grade", "topic", "kind", "minutes", "title"]
    if as_json:
        print(json.dumps([problem.model_dump(include={*columns, "source"}) for problem in bank]))
        return
    rows = [columns, *([str(getattr(problem, key)) for key in columns] for problem in bank)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


@commands.command()
def check(
    name: Annotated[str, typer.Argument(metavar="PROBLEM", help="A bundled name, or a path.")],
    as_json: AsJson = False,
) -> None:
    """Name the line and the cause of each mistake, and warn of text that will not show as meant.

    It warns of LaTeX outside a formula, a formula that cannot be drawn, a broken table, a solution
    inside the statement, and a rubric of one step. It does not check the mathematics.

    A mistake exits 1. `--json` prints `ok`, `mistakes` and `warnings`. Each of the last two is a
    list of `line` and `message`.
    """
    from app.cli.checking import check_file
    from app.content.check import problem_mistakes, problem_warnings
    from app.content.figure_files import read_with_figures
    from app.content.problem import Problem
    from app.files.reading import find_file
    from app.render.wording import counted
    from app.resources import PROBLEMS

    def summary(it: Problem) -> str:
        return (
            f"{it.title!r}, {it.kind}, grade {it.grade}, {counted(len(it.rubric), 'rubric step')}"
        )

    path = find_file(name, PROBLEMS, "problem")
    check_file(
        path,
        Problem,
        problem_mistakes,
        problem_warnings,
        summary,
        shown_as=name,
        as_json=as_json,
        read=read_with_figures,
    )
