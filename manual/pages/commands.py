import inspect
import re
from collections.abc import Iterator
from enum import EnumType
from typing import Any, get_args

from typer.core import TyperArgument, TyperGroup
from typer.main import get_command

from app.cli.lines import RenderLine, SelectLine, TraceLine
from app.cli.main import cli
from manual.keys import Shape, key_table, keys_of, span, split_default
from manual.markdown import code, either, link, number, outside_code, table, unwrapped
from manual.source import Undescribed, prose

_LINES: dict[str, Shape] = {
    "stratl strategy select": SelectLine,
    "stratl trace": TraceLine,
    "stratl render": RenderLine,
}
# What help leaves plain for the terminal: JSON, options and settings.
_CODE = re.compile(r'\{".*?\}(?=[,.;] [a-zA-Z0-9]|\.?$)|--[a-z-]+|STRATL_[A-Z_]+', re.M)


def blocks() -> Iterator[str]:
    commands = dict(_commands("stratl", get_command(cli)))
    yield prose("app.cli.main")
    summaries = [(link(name), _help(name, each).split("\n")[0]) for name, each in commands.items()]
    yield table(("Command", "Does"), summaries)
    for name, command in commands.items():
        parameters = [parameter for parameter in command.params if not parameter.hidden]
        yield f"## {name}"
        yield f"```\n{' '.join([name, *_usage(parameters)])}\n```"
        yield _help(name, command)
        if parameters:
            rows = [_row(name, parameter) for parameter in parameters]
            yield table(("Give", "Meaning", "Takes", "Default"), rows)
        if name in _LINES:
            yield key_table(keys_of(_LINES[name]), {}, "Key of a line")


def _commands(name: str, command: Any) -> Iterator[tuple[str, Any]]:
    if not isinstance(command, TyperGroup):
        yield name, command
        return
    for word, inner in sorted(command.commands.items()):
        yield from _commands(f"{name} {word}", inner)


def _help(name: str, described: Any) -> str:
    if not described.help:
        raise Undescribed(name)
    text = unwrapped(inspect.cleandoc(described.help).replace("\b\n", ""))
    return outside_code(text, lambda part: _CODE.sub(r"`\g<0>`", part))


def _usage(parameters: list[Any]) -> Iterator[str]:
    for parameter in parameters:
        if parameter.required:
            yield _written(parameter)
        elif isinstance(parameter, TyperArgument):
            yield f"[{_written(parameter)}]"
    if not all(each.required or isinstance(each, TyperArgument) for each in parameters):
        yield "[OPTIONS]"


def _written(parameter: Any) -> str:
    if isinstance(parameter, TyperArgument):
        return (parameter.metavar or str(parameter.name).upper()).strip("[]")
    if parameter.is_flag:
        return ", ".join(parameter.opts)
    value = "N" if parameter.min is not None else "VALUE"
    return f"{parameter.opts[0]} {parameter.metavar or value}"


def _row(command: str, parameter: Any) -> tuple[str, str, str, str]:
    meaning, default = split_default(_help(f"{command} {parameter.opts[0]}", parameter))
    if parameter.required:
        default = "needed"
    elif isinstance(parameter.show_default, str):
        default = parameter.show_default
    elif type(parameter.default) in (int, float):
        default = number(parameter.default)
    elif parameter.default and not default:
        default = code(parameter.default)
    choices = either([*_choices(parameter.type_descriptor.annotation)])
    takes = choices or span(parameter.min, parameter.max)
    return code(_written(parameter)), meaning, takes, default


def _choices(annotation: Any) -> Iterator[str]:
    if isinstance(annotation, EnumType):
        yield from (code(member.value) for member in list[Any](annotation))
    for argument in get_args(annotation):
        yield from [code(argument)] if isinstance(argument, str) else _choices(argument)
