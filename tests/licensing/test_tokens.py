import pandas as pd
import pytest

from deoexplore.corpus.documents import Document
from deoexplore.errors import DeoError
from deoexplore.licensing.clauses import environments_in
from deoexplore.licensing.environments import ENVIRONMENTS, NONE
from deoexplore.licensing.profile import cell, profile
from deoexplore.licensing.tokens import guess_tokens

NPIS = ("any", "anything", "anyone", "ever", "yet", "at all")
# The sentences and their labels are model-written.
CASES = [
    ("She didn't see any birds.", "negation", "n't"),
    ("We cannot, I fear, offer any help.", "negation", "cannot"),
    ("It is not barred by any law.", "negation", "not"),
    ("Nobody has ever asked.", "negative", "Nobody"),
    ("He left without any coat.", "negative", "without"),
    ("There is as yet no cure.", "negative", "no"),
    ("Few people ever return.", "weak", "Few"),
    ("There is but little danger that it ever can be.", "weak", "little"),
    ("At most three said anything.", "weak", "At most"),
    ("They Refused to answer any questions.", "lexical", "Refused"),
    ("They ruled out any deal.", "lexical", "ruled"),
    ("He was too tired to eat anything.", "lexical", "too"),
    ("If it rains at all, we stay.", "conditional", "If"),
    ("Should anyone call, say so.", "conditional", "Should"),
    ("Had she any friends?", "question", "?"),
    ("Has anyone ever seen it?", "question", "?"),
    ("He asked me if I had any money.", "question", "if"),
    ("do you have any kids", "question", "do"),
    ("It is taller than any tree.", "comparative", "than"),
    ("She is as kind as ever.", "comparative", "as"),
    ("It is the dullest, longest film I have ever seen.", "superlative", "longest"),
    ("Every guest who ate anything fell ill.", "universal", "Every"),
    ("The rules bind any player.", "free-choice", ""),
    ("If it rains, we will take any bus.", "free-choice", ""),
    ("It is not ours and we welcome any buyer.", "free-choice", ""),
    ("A few of us can beat any team.", "free-choice", ""),
    ("The firm declined to give any details.", "lexical", "declined"),
    ("That killed any hope of a deal.", "lexical", "killed"),
    ("I am sorry I ever came.", "lexical", "sorry"),
    ("I will not hesitate to veto any bill.", "lexical", "veto"),
    ("Nor do I see any cause.", "negation", "Nor"),
    ("Nor will you, I am sure, permit any delay.", "negation", "Nor"),
    ("i dont think we have any left", "negation", "dont"),
    ("i wasnt fussy i just took any seat", "free-choice", ""),
    ("let me know if you need anything", "conditional", "if"),
    ("anyone know a good dentist", "question", ""),
    ("um are there any questions", "question", "are"),
    ("It could be anyone, couldn't it?", "free-choice", ""),
    ("It is not cheap, yet it sells.", "not-npi", ""),
    ("It is not an ever-growing sum.", "not-npi", ""),
]


def test_each_kind_of_environment_is_found_with_its_licenser(make_corpus):
    table = guess_tokens(make_corpus(*(case[0] for case in CASES)), NPIS, ("refuse", "bar", "rule out")).table()
    last_tokens = table.drop_duplicates("document", keep="last")
    found = zip([case[0] for case in CASES], last_tokens["environment"], last_tokens["licenser"], strict=True)
    assert list(found) == CASES
    assert last_tokens[["npi", "right"]].iloc[-1].tolist() == ["ever", "-growing sum."]


def test_a_parse_carries_a_negation_past_a_comma(make_corpus, parsed):
    words = "Not/RB/2/neg asking/VBG/0/ROOT ,/,/2/punct politely/RB/2/advmod anyone/NN/2/dobj"
    corpus = make_corpus([parsed(words)], "Not asking, politely anyone")
    assert guess_tokens(corpus, NPIS).table()["environment"].tolist() == ["negation", "free-choice"]


def test_every_position_gets_a_rough_environment(make_corpus):
    corpus = make_corpus("We do not sing, we refuse tea. Is it hot?")
    found = environments_in(corpus, corpus.shards()[0], ["refuse"])
    named = {position: ENVIRONMENTS[code] for position, code in enumerate(found.environments) if code != NONE}
    assert named == {3: "negation", 7: "lexical", 8: "lexical", 9: "question", 10: "question", 11: "question"}
    assert found.licensers[[3, 7, 9]].tolist() == [2, 6, 12]


def test_corrections_replace_guesses_in_every_count(make_corpus):
    guesses = guess_tokens(make_corpus("They shunned any help.", "We do not want any."), NPIS)
    corrections = pd.DataFrame(
        [("doc1#3", "weak", "", "A"), ("doc1#3", "lexical", "shunned", "B"), ("gone#1", "weak", "", "A")],
        columns=["id", "environment", "licenser", "annotator"],
    )
    tokens = guesses.corrected(corrections)
    judged = tokens.table()[["environment", "licenser", "source"]].to_numpy().tolist()
    assert judged == [["lexical", "shunned", "B"], ["negation", "not", "guess"]]
    assert set(profile(tokens, "licenser")["licenser"]) == {"shun", "not"}
    assert cell(tokens, "any", "licenser", "shun").lines().marks["licenser"][0].tolist() == [1]
    assert guesses.table()["environment"].tolist() == ["free-choice", "negation"]


@pytest.fixture
def blorps(make_corpus):
    """A made-up verb, which only a run can know for a licenser."""
    text = "They blorp any help. We do not sing AT ALL. Is it ever cold? Any dog barks. They sing well."
    return make_corpus(*(Document(f"d{n}", [text], {"year": str(1990 + n)}) for n in range(12)))


def test_the_command_lists_every_token_and_filters_as_python_does(blorps, workspace, cli):
    rows = cli.rows("tokens", "tiny", "--method=rate")
    assert list(rows[0]) == ["id", "document", "left", "npi", "right", "environment", "licenser", "source"]
    assert len({row["id"] for row in rows}) == 48
    assert rows == workspace.tokens("tiny", method="rate").to_dict("records")
    for option in ("--npi=At all", "--environment=question", "--licenser=BLORP"):
        assert len(cli.rows("tokens", "tiny", "--method=rate", option)) == 12
    assert len(cli.rows("tokens", "tiny", "--method=rate", "--where=year=1990")) == 4
    assert "not one of the run's NPIs" in cli.fails("tokens", "tiny", "--method=rate", "--npi=some")
    with pytest.raises(DeoError, match="Choose from"):
        workspace.tokens("tiny", method="rate", environment="modal")


def test_a_profile_counts_the_tokens(blorps, workspace, cli):
    counted = workspace.tokens("tiny", method="rate").assign(npi=lambda table: table["npi"].str.lower())
    for by in ("environment", "licenser"):
        rows = cli.rows("profile", "tiny", "--method=rate", "--by", by)
        assert {(row["npi"], row[by]): row["count"] for row in rows} == counted.groupby(["npi", by]).size().to_dict()
        assert all(row["low"] < row["share"] <= row["high"] and row["documents"] == 12 for row in rows)
    licensed = workspace.profile("tiny", method="rate", by="strength", licensed=True)
    expected = [("any", "merely downward", 1), ("at all", "anti-morphic", 1), ("ever", "other", 1)]
    assert sorted(licensed[["npi", "strength", "share"]].itertuples(index=False, name=None)) == expected


def test_a_corpus_without_npis_gives_empty_tables(make_corpus, cli):
    make_corpus("Dogs bark.")
    assert cli.rows("tokens", "tiny", "--method=rate") == []
    assert cli.rows("profile", "tiny", "--method=rate") == []
    assert cli.rows("trend", "tiny", "bark", "--by=document", "--method=rate")[0]["licensing"] == 0


def test_a_small_run_gives_no_licenser_that_rests_on_chance(make_corpus, workspace):
    make_corpus("They blorp any help. " * 6 + "They sing well. We sing loudly. " * 20 + "Birds sing any tune.")
    run = workspace.run("tiny", method="rate", min_corpus=1, min_contexts=0)
    assert {"blorp", "sing"} <= set(run.ranking["word"])
    assert workspace.licensing.tokens(run).table()["licenser"].tolist() == ["blorp"] * 6 + [""]


def test_the_wordings_of_a_pattern_count_as_one_npi(make_corpus):
    corpus = make_corpus("He did not lift a finger. Nobody will lift his little finger. Is any left? She never budged.")
    tokens = guess_tokens(corpus, ("lift … finger", "budg*", "an*", "any"))
    assert profile(tokens).groupby("npi")["count"].sum().to_dict() == {"lift … finger": 2, "budg*": 1, "any": 1}
    assert tokens.where(npi="lift … finger").table()["npi"].tolist() == ["lift a finger", "lift his little finger"]
