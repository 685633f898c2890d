"""The Uses tab: a word's uses side by side, and the examples and label buttons of one of them."""

import streamlit as st

from deoexplore.lexicon.uses import SUPERTAG, Uses, ways
from deoexplore.ranking.run import Run
from deoexplore.study.titles import with_titles
from deoexplore.ui.concordance import browse_lines
from deoexplore.ui.label_buttons import label_buttons
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import download, plain

COLUMNS = {
    "use": st.column_config.TextColumn("Use", width=98),
    "occurrences": st.column_config.NumberColumn("Count", width=52, format="localized"),
    "contexts": st.column_config.NumberColumn("Contexts", width=66, help="How many NPI contexts hold this use"),
    "licensed": st.column_config.NumberColumn("Licensed", width=66, format="%.1f", help="Its share of their NPIs"),
    "licensing_rate": st.column_config.NumberColumn(
        "Rate",
        width=60,
        format="percent",
        step=0.001,
        help="The licensing rate: NPIs licensed per occurrence of this use",
    ),
    "label": st.column_config.TextColumn("Label", width=66),
}


def show_uses(run: Run, word: str) -> None:
    by, model = _choose_way(run)
    with st.spinner("Telling uses apart…"):
        uses = _uses(run, word, by, model)
    gold = workspace().labels.gold(run.corpus.language.code)
    table = uses.labelled(gold)
    if table.empty:
        st.info(plain(uses.description))
        return
    st.dataframe(
        with_titles(table[list(COLUMNS)]).round({"licensing_rate": 3}),
        column_config=COLUMNS,
        hide_index=True,
        row_height=30,
        height=30 * min(len(table), 6) + 38,
    )
    st.caption(plain(uses.description))

    strongest = table.sort_values("licensed", ascending=False, kind="stable")
    titles: dict[str, str] = dict(zip(strongest["frame"], strongest["use"], strict=True))
    with st.container(horizontal=True, gap="xsmall"):
        frame = st.selectbox(
            "Use",
            titles,
            format_func=titles.__getitem__,
            key=f"use.{word}.{by}",
            width=170,
            label_visibility="collapsed",
        )
        label_buttons(run, word, frame, key="use")
    if not frame:
        st.caption("A label here has no frame: it holds for every use that has no label of its own.")
    inside, outside = uses.lines(frame), uses.other_lines(frame)
    with st.container(horizontal=True, vertical_alignment="center"):
        elsewhere = st.toggle(
            "Lines outside NPI contexts", not inside, f"elsewhere.{word}.{frame}", disabled=not (inside and outside)
        )
        st.space("stretch")
        download("Uses", lambda: table, f"{word}-uses.csv", run=run, gold=gold, type="tertiary")
    if lines := outside if elsewhere else inside:
        browse_lines(lines, "uses", f"{word}-{frame}-{'elsewhere' if elsewhere else 'contexts'}.csv", run=run)


def _choose_way(run: Run) -> tuple[str, str | None]:
    taggers = workspace().taggers
    names = taggers.names(run.corpus.language.code)
    possible = ways(run.corpus, bool(names))
    if len(possible) == 1:
        return possible[0], None
    with st.container(horizontal=True, vertical_alignment="center"):
        by = st.segmented_control(
            "Split by",
            possible,
            default=possible[0],
            required=True,
            format_func="By {}".format,
            label_visibility="collapsed",
        )
        if by != SUPERTAG:
            return by, None
        in_use = names.index(str(taggers.in_use(run.corpus.language.code)))
        return by, st.selectbox("Model", names, in_use, label_visibility="collapsed", width=160)


def _uses(run: Run, word: str, by: str, model: str | None) -> Uses:
    ws = workspace()
    version = model and ws.taggers.path(model).stat().st_mtime_ns
    return ws.cache.get((Uses, run, word, by, model, version), lambda: ws.uses(run, word, by, model))
