"""The page of commands, from their own help."""

import inspect
from collections.abc import Iterator
from pathlib import Path

import click

from headrace.cli import headrace


def page() -> str:
    root = click.Context(headrace, info_name="headrace")
    commands = filter(None, (headrace.get_command(root, n) for n in headrace.list_commands(root)))
    text = "\n".join(line for command in commands for line in _section(command, root))
    template = Path(__file__).with_suffix(".template").read_text("utf-8")
    return template.replace("{commands}", text)


def _section(command: click.Command, root: click.Context) -> Iterator[str]:
    context = click.Context(command, root, command.name)
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
    about = inspect.cleandoc(command.help or "").replace("\b\n", "")
    yield f"### {command.name}\n\n`{usage}`\n\n{about}\n"
    options = (each for each in command.params if isinstance(each, click.Option))
    if records := [record for each in options if (record := each.get_help_record(context))]:
        yield "| Option | |\n|---|---|"
        for record in records:
            option, meaning = (part.replace("|", r"\|") for part in record)
            yield f"| `{option}` | {meaning} |"
        yield ""
