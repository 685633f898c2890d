import pytest

from deoexplore.corpus.documents import Document
from deoexplore.licensing.bins import bin_documents


def document(name, licensing, others, **metadata):
    return Document(
        str(name), ["They refuse any help or any food. " * licensing + "We refused tea. " * others], metadata
    )


def trend(workspace, by="year", word="refuse"):
    return workspace.licensing.trend(workspace.run("tiny", method="rate"), word, by)


def test_a_word_that_only_grows_commoner_keeps_its_rate(make_corpus, workspace, cli):
    make_corpus(
        *(document(n, size, 3 * size, year=str(year)) for n, (year, size) in enumerate([(999, 1), (1001, 5)] * 6))
    )
    rows = cli.rows("trend", "tiny", "refused", "--by=year", "--method=rate")
    assert [list(row.values())[:4] for row in rows] == [["999", 24, 6, 0.25], ["1001", 120, 30, 0.25]]
    assert rows == workspace.trend("tiny", "refuse", "year", method="rate").to_dict("records")
    assert "No steady rise or fall" in trend(workspace).summary


def test_a_shared_change_is_a_trend_and_its_lines_can_be_opened(make_corpus, workspace):
    make_corpus(*(document(n, n // 10 * 3, 9 - n // 10 * 3, year=str(1990 + n // 10)) for n in range(30)))
    found = trend(workspace)
    assert "rises with year" in found.summary
    assert (len(found.occurrences("1991")), len(found.tokens("1991"))) == (90, 60)


def test_one_documents_habit_is_no_trend(make_corpus, workspace):
    usual = [document(n, 0, 10, year=str(1990 + n // 10), genre="ab"[n // 10]) for n in range(20)]
    make_corpus(*usual, document("odd", 80, 0, year="1991", genre="b"))
    assert "No steady rise or fall" in trend(workspace).summary
    assert "No value of genre is shown to differ" in trend(workspace, "genre").summary


def test_a_word_outside_the_runs_best_is_tried_and_the_user_is_told(make_corpus, workspace, cli):
    make_corpus(document(1, 20, 0), "They shun any help.")
    assert "tried as one" in trend(workspace, "document", "shun").word.notices[0]
    assert trend(workspace, "document", "shun").table["licensing"].tolist() == [1]
    assert "does not occur" in cli.fails("trend", "tiny", "zebra", "--by=document", "--method=rate")
    assert "It has: document" in cli.fails("trend", "tiny", "shun", "--by=year", "--method=rate")


@pytest.mark.parametrize(
    ("values", "most", "expected"),
    [
        (["10", "9", "100", None], 5, ["10", "9", "100", "(none)"]),
        (["1849", "1850", "1861", "1869"], 3, ["1840–1849", "1850–1859", "1860–1869", "1860–1869"]),
        (["0.1", "0.3", "0.7"], 2, ["0 to under 0.5", "0 to under 0.5", "0.5 to under 1"]),
        (["2020-11-30", "2021-01-02", "2020-11-01"], 5, ["2020-11", "2021-01", "2020-11"]),
        (["3 May 1990", "1 April 2001"], 5, ["1990", "2001"]),
        (["prose", "Drama", ""], 2, ["prose", "Drama", "(none)"]),
    ],
)
def test_values_are_binned_by_their_type(make_corpus, values, most, expected):
    metadata = [{} if value is None else {"key": value} for value in values]
    bins = bin_documents(make_corpus(*(document(n, 0, 1, **given) for n, given in enumerate(metadata))), "key", most)
    assert [bins.names[number] for number in bins.of_documents] == expected
    assert bins.places is None or list(bins.places) == sorted(bins.places)
