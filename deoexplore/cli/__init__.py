"""The `deoexplore` command. Each module here lists its `COMMANDS`, which parse, call the workspace and print."""

import pkgutil
import sys
from importlib import import_module
from typing import Any

import click

from deoexplore.cli.app import app
from deoexplore.cli.common import workspace_option
from deoexplore.errors import DeoError


class _Main(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Turn the failures that a user can mend into one message, with no traceback."""
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (DeoError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Main, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="deoexplore")
@click.pass_context
def cli(context: click.Context) -> None:
    """Find, inspect and label downward-entailing operators. With no command, start the app."""
    if context.invoked_subcommand is None:
        context.invoke(app)


def _accept_workspace(command: click.Command) -> None:
    workspace_option(command)
    for subcommand in getattr(command, "commands", {}).values():
        _accept_workspace(subcommand)


for _module in pkgutil.iter_modules(__path__):
    for _command in getattr(import_module(f"{__name__}.{_module.name}"), "COMMANDS", []):
        cli.add_command(_command)
_accept_workspace(cli)


def main() -> None:
    sys.stdout.reconfigure(encoding="utf-8", newline="")  # type: ignore[union-attr]
    cli(prog_name="deoexplore")
