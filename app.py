"""The router: navigation and page settings."""

import streamlit as st

from deoexplore.errors import DeoError
from deoexplore.ui import bootstrap, gate, sidebar
from deoexplore.ui.widgets import show_error

PAGES = {
    "": {
        "candidates": "list",
        "annotate": "keyboard",
        "curves": "show_chart",
        "evaluate": "fact_check",
        "corpora": "library_books",
    },
    "Explore": {"bootstrap": "autorenew", "compare": "compare_arrows", "polarity": "swap_vert"},
    "Study": {"pools": "groups", "agreement": "handshake", "report": "description"},
    "Lexicon": {"types": "category", "hypernyms": "account_tree", "tagger": "sell"},
}


def main() -> None:
    st.set_page_config(page_title="DEO Explore", page_icon="⬇", layout="wide", initial_sidebar_state=250)
    st.html("<style>[data-testid=stMainBlockContainer] { padding-inline: 2rem; max-width: 110rem }</style>")
    if not gate.admit():
        return
    sections = {
        section: [
            st.Page(f"pages/{name}.py", title=name.title(), icon=f":material/{icon}:") for name, icon in pages.items()
        ]
        for section, pages in PAGES.items()
    }
    page = st.navigation(sections, position="top")
    try:
        sidebar.draw()
        bootstrap.wait(page.url_path)
        page.run()
    except DeoError as error:
        show_error(error)


app = st.App(main, on_script_error=show_error)
