"""What commands share: the workspace, the recipe's options, table output and the progress bar."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from functools import wraps
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from deoexplore.errors import DeoError
from deoexplore.progress import Progress
from deoexplore.ranking.recipe import Recipe
from deoexplore.workspace import VARIABLE, Workspace

if TYPE_CHECKING:
    import pandas as pd

    from deoexplore.ranking.run import Run

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
SCREENFUL = 40
MOST_ALIGNED = 5000
"""A table with more rows is for other programs to read, so its cells only have tabs between them."""
_CONTROLS = "[\x00-\x1f\x7f-\x9f]+"


encoding_option = click.option("--encoding", metavar="E", help="Such as cp1252. Default: told from the file.")


def _remember_workspace(context: click.Context, option: click.Parameter, folder: Path | None) -> None:
    if folder:
        context.meta["folder"] = folder


workspace_option = click.option(
    "--workspace",
    type=click.Path(file_okay=False, path_type=Path),
    expose_value=False,
    callback=_remember_workspace,
    help=f"The folder of corpora and labels. Default: ${VARIABLE}, else your data folder.",
)


def workspace() -> Workspace:
    meta = click.get_current_context().meta
    if "workspace" not in meta:
        meta["workspace"] = Workspace(meta.get("folder"), progress_bar)
    return meta["workspace"]


def ranked(name: str, recipe: Recipe) -> "Run":
    """A run, with its notices told."""
    run = workspace().run(name, recipe)
    note(*run.notices)
    return run


def recipe_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give a command an option for each field of `Recipe`, and pass it the `recipe`."""

    @wraps(command)
    def with_recipe(**arguments: Any) -> Any:
        given = {option.name: arguments.pop(option.name) for option in fields(Recipe)}
        return command(recipe=Recipe(**{k: v for k, v in given.items() if v is not None}), **arguments)

    for option in reversed(fields(Recipe)):
        rules, kind = option.metadata, dict[str, Any]()
        if "choices" in rules:
            kind = {"type": click.Choice(rules["choices"], case_sensitive=False)}
        elif "range" in rules:
            kind = {"type": click.IntRange(*rules["range"]), "metavar": "N"}
        elif "words" in rules:
            kind = {"type": FILE, "callback": _read_words}
        elif isinstance(option.default, bool):
            kind = {"is_flag": True}
        else:
            kind = {"multiple": True, "metavar": "KEY=VALUE"}
        click.option(f"--{option.name.replace('_', '-')}", help=rules["help"], **kind)(with_recipe)
    return with_recipe


def _read_words(context: click.Context, option: click.Parameter, path: Path | None) -> list[str] | None:
    if path is None:
        return None
    from deoexplore.tables import read_words

    return read_words(path, may_be_empty=option.name == "well_known")


def table_options(command: Callable[..., "pd.DataFrame | Iterator[pd.DataFrame]"]) -> Callable[..., None]:
    """Print the table that a command returns, whole or in parts, as --csv, --json and --top ask."""

    @click.option("--csv", "as_csv", is_flag=True, help="Print CSV, with every row at full precision.")
    @click.option("--json", "as_json", is_flag=True, help="Print a JSON list of objects, likewise.")
    @click.option("--top", type=click.IntRange(0), metavar="N", help="Print only the first N rows.")
    @wraps(command)
    def printing(as_csv: bool, as_json: bool, top: int | None, **arguments: Any) -> None:
        if as_csv and as_json:
            raise click.UsageError("Give --csv or --json, not both.")
        result = command(**arguments)
        parts = result if isinstance(result, Iterator) else iter([result])
        if top is None and not (as_csv or as_json) and sys.stdout.isatty():
            first = next(parts)
            sys.stdout.write(_aligned(first.head(SCREENFUL)))
            if len(first) > SCREENFUL:
                note(f"These are the first {SCREENFUL} rows. For more, use --top N, --csv or --json.")
        elif as_csv:
            sys.stdout.buffer.writelines(_csv(_first_rows(parts, top)))
        else:
            sys.stdout.writelines((_json if as_json else _text)(_first_rows(parts, top)))

    return printing


def _first_rows(parts: Iterator["pd.DataFrame"], top: int | None) -> Iterator["pd.DataFrame"]:
    for part in parts:
        yield part.iloc[:top]
        if top is not None and (top := top - len(part)) <= 0:
            return


def _csv(parts: Iterator["pd.DataFrame"]) -> Iterator[bytes]:
    from deoexplore.tables import csv_bytes

    return (csv_bytes(part, header=n == 0) for n, part in enumerate(parts))


def _json(parts: Iterator["pd.DataFrame"]) -> Iterator[str]:
    import orjson

    yield "["
    for n, part in enumerate(parts):
        names = list(part)
        columns = [part[name].astype(object).where(part[name].notna(), None).tolist() for name in names]
        rows = [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]
        yield "," * (n > 0) + orjson.dumps(rows, default=str, option=orjson.OPT_SERIALIZE_NUMPY).decode()[1:-1]
    yield "]\n"


def _text(parts: Iterator["pd.DataFrame"]) -> Iterator[str]:
    first, second = next(parts), next(parts, None)
    if second is None and len(first) <= MOST_ALIGNED:
        yield _aligned(first)
        return
    yield "\t".join(map(str, first.columns)) + "\n"
    for part in chain([first] if second is None else [first, second], parts):
        yield "".join("\t".join(row) + "\n" for row in _shown_rows(part))


def _aligned(table: "pd.DataFrame") -> str:
    """Numbers, and the left side of a concordance, are aligned to the right."""
    from tabulate import tabulate

    sides = ["right" if values.dtype.kind in "iuf" or name == "left" else "left" for name, values in table.items()]
    rows = list(_shown_rows(table))
    return tabulate(rows, list(table), "plain", disable_numparse=True, colalign=sides if rows else None) + "\n"


def _shown_rows(table: "pd.DataFrame") -> Iterator[tuple[str, ...]]:
    """The rows as text, with numbers rounded and without characters that would steer the terminal."""
    columns = []
    for _, values in table.items():
        shown = values.map(_number, na_action="ignore") if values.dtype.kind == "f" else values
        columns.append(shown.astype("str").fillna("").str.replace(_CONTROLS, " ", regex=True).tolist())
    return zip(*columns, strict=True)


def _number(value: float) -> str:
    return f"{value:.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def explained(error: Exception) -> str:
    """An error's message, with the flag of the setting that can mend it."""
    setting = error.setting if isinstance(error, DeoError) else ""
    return f"{error} (--{setting.replace('_', '-')})" if setting else str(error)


def note(*messages: str) -> None:
    """Tell the user what is not data, a line each. A file's text or name must not steer the terminal."""
    for message in filter(None, messages):
        click.echo(re.sub(_CONTROLS, " ", message), err=True)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Show progress on standard error, once the work has taken a second."""
    from tqdm import tqdm

    layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"
    pause = 0.1 if sys.stderr.isatty() else 5
    with tqdm(total=1, delay=1, leave=False, mininterval=pause, miniters=0, bar_format=layout) as bar:

        def report(step: str, done: float) -> None:
            bar.set_description_str(step, refresh=False)
            bar.update(min(done, 1) - bar.n)

        yield report
