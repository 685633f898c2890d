"""A table of candidates in which one is chosen, by a click or with the arrow keys."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import streamlit as st

ROW_HEIGHT = 30
HEADER_HEIGHT = 38

# The table's toolbar would cover the controls above it, so it is hidden. Streamlit's table heeds the arrow keys only
# while it has the focus and the pointer is over it. The script gives it both, unless another control needs the keys.
# The table takes a moment to note each move of the pointer, so real moves are held back while a key is on its way.
# A click on the chosen word opens a read-only box over it, and the table ignores keys until the script closes that.
# On a phone the evidence is below the table, which is short so that both can be seen.
_EXTRAS = """<style>
[class*=st-key-chooser-] [data-testid=stElementToolbar] { display: none }
@media (max-width: 640px) {
  [class*=st-key-chooser-] [data-testid=stDataFrameResizable] { max-height: 220px !important }
}
</style>
<script>
window.arrowKeysReachTable ??= (() => {
  const CHOOSER = "[class*=st-key-chooser-]";
  const moment = () => new Promise(resolve => setTimeout(resolve, 30));
  let keysOnTheirWay = 0;

  async function deliver(key, table, canvas) {
    keysOnTheirWay += 1;
    await moment();
    const box = canvas.getBoundingClientRect();
    const place = {bubbles: true, clientX: box.left + 5, clientY: box.top + 45, pointerType: "mouse"};
    table.querySelector(".dvn-scroller")?.dispatchEvent(new PointerEvent("pointermove", place));
    await moment();
    canvas.dispatchEvent(new KeyboardEvent("keydown", key));
    keysOnTheirWay -= 1;
  }

  document.addEventListener("pointermove", event => {
    if (event.isTrusted && keysOnTheirWay) event.stopPropagation();
  }, true);

  document.addEventListener("keydown", event => {
    if (!event.isTrusted || !["ArrowUp", "ArrowDown"].includes(event.key)) return;
    const isIdle = event.target.matches("body, [data-testid=stMain], button[kind]");
    const table = isIdle ? document.querySelector(CHOOSER) : event.target.closest(CHOOSER);
    const canvas = table?.querySelector("canvas[tabindex]");
    if (!canvas) return;
    event.preventDefault();
    event.stopPropagation();
    const escape = new KeyboardEvent("keydown", {key: "Escape", bubbles: true});
    document.querySelector("#portal .gdg-clip-region")?.dispatchEvent(escape);
    canvas.focus({preventScroll: true});
    deliver(event, table, canvas);
  }, true);
  return true;
})();
</script>"""


def word_table(
    name: str, rows: pd.DataFrame, word: str | None, height: int, columns: Mapping[str, Any], column: str = "word"
) -> None:
    """Show some `columns` of the `rows`. The address keeps the chosen `word`, under the name of its `column`.

    It keeps the word and not the row, since rows move when the run changes. The second column shows the choice.
    """
    key, words = f"chooser-{name}", rows[column]
    shown = rows[[title for title in columns if title in rows]]

    def selected_word() -> str | None:
        cells = st.session_state[key]["selection"]["cells"] if key in st.session_state else []
        return words.iloc[cells[0][0]] if cells and cells[0][0] < len(words) else None

    def choose() -> None:
        if (selected := selected_word()) not in (None, word):
            st.query_params[column] = selected

    # Setting the selection again after each key would undo the keys that were pressed meanwhile.
    if selected_word() != word:
        places = (words == word).to_numpy().nonzero()[0].tolist()
        st.session_state[key] = {"selection": {"cells": [(place, shown.columns[1]) for place in places[:1]]}}
    with st.container(gap=None):
        st.dataframe(
            shown,
            key=key,
            on_select=choose,
            selection_mode="single-cell",
            column_config=columns,
            hide_index=True,
            height=min(height, ROW_HEIGHT * len(rows) + HEADER_HEIGHT),
            row_height=ROW_HEIGHT,
            placeholder="",
        )
        st.html(_EXTRAS, unsafe_allow_javascript=True)
