"""What pages share, drawn without a browser."""

from streamlit.testing.v1 import AppTest

from deoexplore.corpus.documents import Document


def test_spread_counts_only_the_documents_that_the_run_uses(make_corpus):
    def page():
        import streamlit as st

        from deoexplore.ui.state import workspace
        from pages.candidates.evidence import show_evidence

        st.session_state["tab"] = "Spread"
        show_evidence(workspace().run("tiny", where="year=1990..1991", min_corpus=1), "deny")

    years = map(str, range(1990, 1995))
    make_corpus(*(Document(year, [f"We deny any plan for {year}."], {"year": year}) for year in years))
    drawn = AppTest.from_function(page, default_timeout=60).run()
    assert "of this word: 2 of 2." in drawn.caption[0].value
