"""What pages share, drawn without a browser."""

import pandas as pd
from streamlit.testing.v1 import AppTest

from deoexplore.corpus.documents import Document
from deoexplore.study.titles import with_titles
from deoexplore.ui.sidebar import in_sidebar_terms
from deoexplore.ui.widgets import plain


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
    assert "in 2 of 2 documents" in drawn.markdown[0].value


def test_after_a_fallback_the_sidebar_shows_the_settings_that_ran(make_corpus, workspace):
    def page():
        from deoexplore.ui import sidebar
        from deoexplore.ui.evaluation import method_runs, show_scores
        from deoexplore.ui.state import workspace

        sidebar.draw()
        show_scores(method_runs(), workspace().study.gold())

    make_corpus("We deny any plan. " * 30)
    run = workspace.run("tiny")
    assert run.fallback_notice, "the tests cannot fetch the default method's resources"
    drawn = AppTest.from_function(page, default_timeout=60)
    drawn.query_params["corpus"] = "tiny"
    drawn.run()
    assert drawn.selectbox("sidebar.method").value == run.settings.method
    assert drawn.number_input("sidebar.min_corpus").value == run.settings.min_corpus
    assert drawn.dataframe[0].value["method"].tolist() == workspace.study.evaluate("tiny")["method"].tolist()
    (notice,) = (one.value for one in drawn.info if "This ranking is by rate" in one.value)
    assert "offline mode" in notice
    assert "Corpora page" in notice
    assert "deoexplore" not in notice.lower()


def test_tables_show_titles_in_place_of_codes_but_leave_words_alone():
    codes = {"word": ["deo"], "label": ["non-deo"], "environment": ["not-npi"], "said": ["deo: deo; B: non-deo"]}
    assert with_titles(pd.DataFrame(codes)).iloc[0].tolist() == ["deo", "non-DEO", "not an NPI", "deo: DEO; B: non-DEO"]


def test_a_run_is_described_with_the_names_in_the_sidebar():
    assert in_sidebar_terms("demo: min_corpus=5, where=unit=a") == "demo: Min. in corpus: 5, Documents to use: unit=a"
    assert in_sidebar_terms("well_known=not|no") == "Well-known DEOs: not|no"


def test_uses_says_what_the_share_of_a_frame_is_a_share_of(make_corpus):
    def page():
        import streamlit as st

        from deoexplore.ui.state import workspace
        from pages.candidates.evidence import show_evidence

        st.session_state["tab"] = "Uses"
        show_evidence(workspace().run("tiny", min_corpus=1), "refrain")

    make_corpus("We refrain from any plan. They sing a refrain. " * 10 + "Birds sing. " * 200)
    drawn = AppTest.from_function(page, default_timeout=60).run()
    assert plain("shares of all its occurrences: refrain from (50%)") in drawn.caption[0].value
