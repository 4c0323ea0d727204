"""Arguments in, exit status out. Commands import their work only when they run."""

import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from kmeans_kit.cli.options import help_text
from kmeans_kit.tuning import tune_python

COMMANDS = ("init", "check", "grade", "serve", "cluster", "prepare")


class Commands(click.Group):
    """Each command is a module of its name, loaded when it is asked for."""

    def main(self, *arguments: Any, **options: Any) -> Any:
        """Files and pipes get UTF-8: Windows would use a code page that lacks many names."""
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                keep = stream.isatty() or "PYTHONIOENCODING" in os.environ
                stream.reconfigure(encoding=None if keep else "utf-8", errors="replace")
        return super().main(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command


@click.group(cls=Commands, help=help_text("cli.help"))
@click.version_option(package_name="kmeans-kit", help=help_text("cli.version"))
def main() -> None:
    tune_python()
