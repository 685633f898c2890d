"""The command that marks operators, scopes and polarity in any text."""

import sys
from pathlib import Path

import click

from deoexplore.cli.common import encoding_option, note, workspace
from deoexplore.cli.gold import frozen_option
from deoexplore.cli.labels import annotators_option

OPERATORS = ("well-known", "gold", "all")


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, allow_dash=True, path_type=Path))
@click.option("--text", help="Mark this text, instead of files.")
@click.option("--to", type=click.Choice(["jsonl", "conllu", "arrows"], False), default="jsonl", show_default=True)
@click.option(
    "--operators",
    type=click.Choice(OPERATORS, False),
    default="all",
    show_default=True,
    help="The well-known DEOs; those and the gold list; or those and the language file's other operators.",
)
@click.option("--no-parse", is_flag=True, help="Use the built-in grammar, even if spaCy is installed.")
@click.option("--format", help="The format of the input, as for `corpus add`.")
@encoding_option
@click.option("--column", help="The column or key that holds the text.")
@annotators_option
@frozen_option
def mark(
    paths: tuple[Path, ...],
    text: str | None,
    to: str,
    operators: str,
    no_parse: bool,
    annotators: tuple[str, ...],
    frozen: str | None,
    **reading: str | None,
) -> None:
    """Write each DEO in English text with its scope, and each token's polarity. With no PATHS, read standard input."""
    from tqdm import tqdm

    from deoexplore.corpus.sources import Piped, Source
    from deoexplore.semantics.polarity.finding import SOURCES
    from deoexplore.semantics.polarity.formats import write
    from deoexplore.semantics.polarity.marking import Marker
    from deoexplore.semantics.polarity.typed import typed

    if text is not None and paths:
        raise click.UsageError("Give files or --text, not both.")
    if text is None and not paths and sys.stdin.isatty():
        raise click.UsageError("Give files, --text, or text on standard input.")
    language, gold = workspace().languages["en"], workspace().study.gold("en", annotators, frozen=frozen)
    marker = Marker(language, gold, SOURCES[: OPERATORS.index(operators) + 1], not no_parse, workspace().taggers)
    if unknown := marker.tag_labels.unknown:
        tags = ", ".join(sorted(unknown))
        note(f"No model of the workspace has {tags}, so labels on these hold only where the input or spaCy gives them.")
    stdin = Piped("stdin", sys.stdin.buffer)
    named = [stdin if path == Path("-") else path for path in paths] or [stdin]
    files = named if text is None else []
    source = Source(files, **reading)
    marked = marker.documents(source.documents() if files else [typed(text or "", language)], parse_all=to == "conllu")
    quiet, pause = sys.stdout.isatty(), 0.1 if sys.stderr.isatty() else 5
    counted = tqdm(marked, "Marked", unit=" sentences", delay=1, leave=False, mininterval=pause, disable=quiet)
    sys.stdout.writelines(write(counted, to))
    note(*source.report.lines())


COMMANDS = [mark]
