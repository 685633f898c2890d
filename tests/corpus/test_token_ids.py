import numpy as np

from deoexplore.corpus.documents import Document


def test_every_token_has_its_own_id_even_in_documents_of_one_name(make_corpus):
    corpus = make_corpus(Document("a", ["one two"]), Document("b#1", ["three"]), Document("a", ["four"]))
    ids = corpus.token_ids(np.arange(4))
    assert ids.tolist() == ["a#1", "a#2", "b#1#1", "a#3"]
    assert corpus.positions_of(ids[::-1]).tolist() == [3, 2, 1, 0]
    assert corpus.positions_of(["a#4", "a#0", "c#1", "a", ""]).tolist() == [-1] * 5
    assert corpus.positions_of([]).tolist() == corpus.token_ids(np.arange(0)).tolist() == []


def test_an_id_outlives_the_addition_of_other_documents(make_corpus):
    speech = Document("speech", ["We deny any part."])
    alone = make_corpus(speech, name="alone")
    together = make_corpus("Some other text.", speech, name="together")
    ids = alone.token_ids(alone.occurrences("any"))
    assert together.positions_of(ids).tolist() == together.occurrences("any").tolist()
