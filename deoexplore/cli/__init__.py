"""The `deoexplore` command. Each module here lists its `COMMANDS`, which parse, call the workspace and print."""

import gc
import pkgutil
import sys
from importlib import import_module
from typing import Any

import click

from deoexplore.cli.app import app
from deoexplore.cli.common import explained, workspace_option
from deoexplore.errors import DeoError
from deoexplore.work.tuning import favour_threads

SECTIONS = {
    "Start": ["app", "corpus", "language", "concordance"],
    "Rank": ["rank", "contexts", "curves", "frames", "groups", "npis", "bootstrap", "run", "compare"],
    "Count licensers": ["tokens", "profile", "trend", "lines"],
    "Judge": ["label", "labels", "suggest", "gold", "backup", "restore"],
    "Evaluate": ["evaluate", "precision-recall", "unjudged", "report"],
    "Work as a team": ["pool", "agreement", "disputes", "adjudicate"],
    "Learn the lexicon": ["lexicon", "hypernyms", "entailment", "tagger", "uses", "mark", "resource"],
}
_FIRST_MODULES = ["ranking", "corpus", "search", "evaluation", "licensing"]
"""Modules are loaded until one has the command that was asked for. These have the quickest commands."""


class _Main(click.Group):
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        modules = [*_FIRST_MODULES, *(module.name for module in pkgutil.iter_modules(__path__))]
        while modules and cmd_name not in self.commands:
            self._load(modules.pop(0))
        return self.commands.get(cmd_name)

    def list_commands(self, ctx: click.Context) -> list[str]:
        for module in pkgutil.iter_modules(__path__):
            self._load(module.name)
        return super().list_commands(ctx)

    def _load(self, module: str) -> None:
        for command in getattr(import_module(f"{__name__}.{module}"), "COMMANDS", []):
            if command.name not in self.commands:
                _accept_workspace(command)
                self.add_command(command)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.list_commands(ctx)
        for title, names in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(16), self.commands[name].get_short_help_str(200)) for name in names])

    def invoke(self, ctx: click.Context) -> Any:
        """Turn the failures that a user can mend into one message, with no traceback."""
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (DeoError, OSError) as error:
            raise click.ClickException(explained(error)) from error
        except UnicodeEncodeError as error:  # Python hands over an argument's stray bytes as surrogates.
            raise click.ClickException(f"{error.object[:80]!a} is not valid text. Type it again, in UTF-8.") from error


@click.group(
    cls=_Main,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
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


workspace_option(cli)


def main() -> None:
    sys.stdout.reconfigure(encoding="utf-8", newline="")  # type: ignore[union-attr]
    # Searching the libraries' objects for garbage, as they load and again at exit, takes a fifth of a quick command.
    gc.set_threshold(100_000)
    favour_threads()
    try:
        cli(prog_name="deoexplore")
    finally:
        gc.freeze()
