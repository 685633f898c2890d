"""The router: navigation and page settings."""

import streamlit as st
from starlette.middleware import Middleware

from deoexplore.labels.connections import DamagedError
from deoexplore.ui import address, gate, sidebar
from deoexplore.ui.backups import offer_restore, tell_of_restore
from deoexplore.ui.blinding import stop_if_blind
from deoexplore.ui.card.card import save_answers
from deoexplore.ui.signin.guard import Guard
from deoexplore.ui.signin.routes import routes
from deoexplore.ui.widgets import arrive, errors_shown, show_error
from deoexplore.work.tuning import favour_threads

PAGES = {
    "": {
        "candidates": "list",
        "annotate": "keyboard",
        "curves": "show_chart",
        "evaluate": "fact_check",
        "corpora": "library_books",
    },
    "Explore": {
        "search": "search",
        "licensing": "grid_on",
        "npis": "autorenew",
        "compare": "compare_arrows",
        "polarity": "swap_vert",
    },
    "Study": {"pools": "groups", "agreement": "handshake", "report": "description"},
    "Lexicon": {"types": "category", "hypernyms": "account_tree", "tagger": "sell"},
}
TITLES = {"npis": "NPIs"}
OPTIONS_USED = {
    "corpora": (),
    "polarity": (),
    "agreement": (),
    "types": (),
    "tagger": (),
    "hypernyms": ("where",),
    "search": ("where",),
}
"""The pages that rank nothing, and the fields of the recipe that they do use."""
SHOW_RANKS = ("", "curves", "evaluate", "compare", "agreement", "report")
"""The pages that would give away a pool's words. The first page, Candidates, has no name in the address."""
# A table's own download is hidden, as it would hand users' text to a spreadsheet as formulas.
# On a phone the card's buttons are fixed to the foot of the screen, so the page ends above them.
# On a small laptop the menu does without icons, so that all of it fits.
STYLE = """<style>
[data-testid=stMainBlockContainer] { padding-inline: 2rem; max-width: 110rem }
[data-testid=stElementToolbarButton]:has([aria-label="Download as CSV"]) { display: none }
@media (max-width: 640px) {
  [data-testid=stMainBlockContainer] { padding-inline: 1rem }
  [data-testid=stMainBlockContainer]:has(.st-key-card) { padding-bottom: 6rem }
}
@media (max-width: 1240px) {
  [data-testid=stTopNavLink] > span:has([data-testid=stIconMaterial]) { display: none }
  [data-testid=stTopNav] + div { min-width: 6.5rem }
}
</style>"""


def main() -> None:
    st.set_page_config(page_title="DEO Explore", page_icon="⬇", layout="wide", initial_sidebar_state=250)
    st.html(STYLE)
    save_answers()
    if not gate.admit():
        return
    sections = {
        section: [
            st.Page(
                f"pages/{name}/page.py", title=TITLES.get(name, name.title()), url_path=name, icon=f":material/{icon}:"
            )
            for name, icon in pages.items()
        ]
        for section, pages in PAGES.items()
    }
    page = st.navigation(sections, position="top")
    arrive(page.url_path)
    address.restore()
    tell_of_restore()
    with errors_shown():
        sidebar.draw(OPTIONS_USED.get(page.url_path))
        try:
            if page.url_path in SHOW_RANKS:
                stop_if_blind()
            page.run()
        except DamagedError as error:
            show_error(error)
            offer_restore()


favour_threads()

app = st.App(main, routes=routes(), middleware=[Middleware(Guard)], on_script_error=show_error)
