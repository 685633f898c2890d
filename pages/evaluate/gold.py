"""The tabs about the gold list: reading it, the lexicon, importing, frozen versions and the backup."""

from datetime import date
from functools import partial

import streamlit as st

from deoexplore.labels.gold import DIFFERS, Gold, Use
from deoexplore.labels.judgements import DEO, DISPUTED, NON_DEO, OTHER
from deoexplore.labels.rule_changes import rule_changes
from deoexplore.study.lexicon import COUNTS
from deoexplore.ui import jobs
from deoexplore.ui.backups import offer_restore
from deoexplore.ui.gold import SHOWN, choose_table, offer_import, show_table
from deoexplore.ui.judgements import show_judgements
from deoexplore.ui.state import current_run, workspace
from deoexplore.ui.widgets import download, download_file, errors_shown, plain

GROUPS = {"All": None, "DEOs": DEO, "Disputed": DISPUTED, "Against a paper": DIFFERS}


def show_gold(gold: Gold) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        search = st.text_input("Search", placeholder="Search", label_visibility="collapsed", width=200)
        group = st.pills("Show", list(GROUPS), default="All", required=True, label_visibility="collapsed")
        st.space("stretch")
        _exports(gold)

    uses = gold.find(workspace().labels.language(gold.language).fold(search), GROUPS[group], SHOWN)
    if not uses:
        st.info("No word matches." if gold.uses else "Nothing is judged yet. Label words, or import a list.")
    elif gold.version:
        show_table(gold.provenance(uses).drop(columns="language"))
    else:
        _show_choosable(gold, uses)

    counts = gold.counts
    caption = f"{counts[DEO]:,} DEOs, {counts[NON_DEO]:,} non-DEOs, {counts[OTHER]:,} other, "
    caption += f"{len(gold.disputed):,} disputed."
    if len(uses) == SHOWN:
        caption += f" The latest {SHOWN} are shown; search or export for the rest."
    if uses and not gold.version:
        caption += " Click a word to read its judgements, or to change yours."
    st.caption(caption)

    if not gold.version and (word := st.query_params.get("word")):
        st.subheader(plain(word), anchor=False)
        show_judgements(current_run(), word, gold)


def _show_choosable(gold: Gold, uses: list[Use]) -> None:
    """A click puts a word in the address. It is the word that is kept, because rows move when labels change."""
    key = f"gold.table {hash(tuple(use.word for use in uses))}"

    def choose() -> None:
        for row, _ in st.session_state[key].selection.cells:
            st.query_params["word"] = uses[row].word

    table = gold.provenance(uses).drop(columns="language")
    show_table(table, key=key, on_select=choose, selection_mode="single-cell")


def _exports(gold: Gold) -> None:
    ws = workspace()
    download("Gold list", gold.table, f"{gold.language}.csv", gold=gold, type="primary")
    with st.popover("More"):
        download("Everyone's judgements, with notes", ws.labels.export, "judgements.csv", width="stretch")
        provenance = partial(ws.study.frozen.provenance, gold)
        download_file("Gold with provenance (JSON)", provenance, "provenance.json", gold=gold, width="stretch")
        download_file("DEOs as a word list", gold.word_list, "deos.txt", gold=gold, width="stretch")


def show_lexicon(gold: Gold) -> None:
    ws, run = workspace(), current_run()
    lexicon = jobs.computed(
        ("lexicon", run, gold), "Making the lexicon", lambda progress: ws.study.lexicon(run, gold, progress=progress)
    )
    if lexicon.table.empty:
        st.info("The gold list has no DEO yet. Label words, or import a list.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            "An entry for each gold DEO and frame.",
            help="Where nobody picked an example, one from the corpus is marked “not checked”. "
            "To fill in an entry, change your judgement of its word.",
            width="stretch",
        )
        download("CSV", lambda: lexicon.table, "lexicon.csv", run=run, gold=gold, type="primary")
        download_file("JSON", lexicon.json, "lexicon.json", run=run, gold=gold)
        download_file("LaTeX", lexicon.latex, "lexicon.tex", run=run, gold=gold)
    shown = ["word", "frame", "word_class", "argument", "strictness", *COUNTS, "support", "example", "example_source"]
    show_table(lexicon.table[shown])


def show_import(language: str) -> None:
    st.caption(
        "An export of judgements, or a CSV or Excel table with the columns **word** and **label**. It may also have "
        "frame, annotator, note, language and time. You see what would change before anything does."
    )
    file, annotator = choose_table("Table of judgements")
    if file:
        offer_import(partial(workspace().study.read_labels, file, annotator, language), file.file_id)


def show_versions(language: str) -> None:
    frozen = workspace().study.frozen
    st.caption("Freeze the gold list before you report figures. Later labels never change a frozen version.")
    with st.form("freeze", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        name, note = st.text_input("Name of the version"), st.text_input("Note")
        submitted = st.form_submit_button("Freeze", icon=":material/ac_unit:")
    if submitted and not _is_frozen_as(name, note, language):
        with errors_shown():
            frozen.freeze(name, language, note=note)
            st.rerun()

    versions = frozen.table(language)
    if len(versions):
        brief = versions.assign(hash=versions["hash"].str[:8], time=versions["time"].str[:10])
        show_table(brief.drop(columns="language").rename(columns={"time": "date"}))
        _show_changes(versions["name"].tolist())

    upgraded = rule_changes(workspace().labels)
    if len(upgraded):
        with st.expander(f"Gold labels that the upgrade from version 0.1 changed: {len(upgraded):,}"):
            st.caption("A word's gold label now goes by each annotator's verdict on it, whatever frames they named.")
            show_table(upgraded)


def _is_frozen_as(name: str, note: str, language: str) -> bool:
    """Whether the gold list as it is now has this name and note already, as it does when a double click ends."""
    study = workspace().study
    versions = study.frozen.table(language)[["name", "note", "hash"]].to_numpy().tolist()
    return [name.strip(), note.strip(), study.gold(language).hash] in versions


def _show_changes(names: list[str]) -> None:
    with st.container(horizontal=True):
        before = st.selectbox("What changed from", names, index=len(names) - 1)
        after = st.selectbox("to", names, index=None, placeholder="The gold list now")
    changes = workspace().study.frozen.diff(before, after)
    if changes.empty:
        st.caption("Nothing changed.")
    else:
        show_table(changes.drop(columns="language"))


def show_backup() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        download_file("Backup", workspace().database.contents, f"deoexplore-{date.today()}.db", type="primary")
        st.caption("One file with all labels, pools, frozen versions and saved runs.", width="stretch")
    offer_restore()
