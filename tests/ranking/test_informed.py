"""The informed method: with a stand-in encoder on a planted corpus, and with the real resources on the demo."""

import random
import shutil
import zlib
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import poisson

from deoexplore import DeoError, Workspace
from deoexplore.corpus.documents import Document
from deoexplore.knowledge import published
from deoexplore.knowledge.published import RESOURCES
from deoexplore.ranking.informed import borrowed, evidence, uses

ATTESTED = ["refuse", "deny", "avoid", "prevent"]
ALIKE = {*ATTESTED, "eschew", "vermeiden", "leugnen", "forbid", "prohibit", "reject", "doubt"}
FILLERS = [f"w{n}" for n in range(120)]


class StandIn:
    """An encoder in which the words of ALIKE lie together, and all others at random."""

    def __init__(self, folder):
        pass

    def check(self):
        pass

    def encode(self, words):
        noise = np.array([np.random.default_rng(zlib.crc32(word.encode())).normal(size=64) for word in words])
        return noise + 3 * np.array([[word in ALIKE] for word in words])


@pytest.fixture
def knowledge(workspace, write_wordnet, monkeypatch):
    synsets = {"v refuse": [], "v spurn": ["v refuse"], "v eschew": [], "v sing": [], "v rule": []}
    workspace.resources.add("wordnet", write_wordnet(synsets))
    for name in ("encoder", "multilingual"):
        monkeypatch.setitem(RESOURCES, name, replace(RESOURCES[name], reader=StandIn))
        (workspace.resources.folder / name).mkdir()
        for file in RESOURCES[name].files:
            (workspace.resources.folder / name / file).touch()


def planted(patterns):
    """Sentences from (pattern, how many), where each _ stands for a filler."""
    choose = random.Random(0).choice
    filled = (
        [choose(FILLERS) if word == "_" else word for word in text.split()] for text, n in patterns for _ in range(n)
    )
    return Document("planted", ["\n".join(map(" ".join, filled))], sentence_per_line=True)


@pytest.fixture
def english(make_corpus):
    patterns = [("_ _ _ _ _ _ _ _ .", 1500), ("_ not _ any _ .", 150)]
    patterns += [(f"_ {word} any _ .", 15) for word in ATTESTED] + [(f"_ {word} _ .", 25) for word in ATTESTED]
    patterns += [(f"_ {word} _ .", 30) for word in ("eschew", "spurn", "sing")]
    patterns += [("_ rule of _ .", 1200), ("_ rule out any _ .", 20), ("_ rule out _ .", 10)]
    patterns += [("_ too _ .", 900), ("too _ to _ any _ .", 20), ("_ out to _ .", 900)]
    return make_corpus(planted(patterns))


def test_evidence_is_the_lift_and_the_poisson_likelihood_ratio(monkeypatch):
    monkeypatch.setattr(evidence, "PRIOR_CREDIT", 1e-12)
    ratio = poisson.logpmf(12, 12) - poisson.logpmf(12, 3)
    expected = [0.8 * np.log(1 + 12 / 3) + 0.4 * np.log(1 + ratio), 0.8 * np.log(1 + 1 / 3), 0]
    assert evidence.evidence(np.array([12.0, 1, 0]), np.full(3, 3.0)) == pytest.approx(expected)


def test_knowledge_finds_words_that_have_no_context_and_says_so(workspace, knowledge, english):
    run = workspace.run("tiny")
    table = run.ranking.set_index("word")
    assert set(table.index[:8]) == {*ATTESTED, "eschew", "spurn", "rule", "too"}
    assert table.loc["eschew", ["contexts", "attested", "evidence"]].tolist() == [0, 0, 0]
    assert set(table.loc["avoid", "close_to"].split(", ")) < {"refuse", "deny", "prevent", "eschew"}
    assert table["score"].tolist() == pytest.approx((table["evidence"] + table["knowledge"]).tolist())
    assert run.contexts("eschew").empty
    assert list(run.resources) == ["WordNet", "encoder"]


def test_a_word_is_found_by_one_use_and_its_count_opens_its_lines(workspace, knowledge, english):
    run = workspace.run("tiny")
    table = run.ranking.set_index("word")
    assert table.loc[["rule", "too"], "use"].tolist() == ["rule out", "too … to"]
    for word in ("rule", "too", "deny"):
        contexts = run.contexts(word)
        assert table.loc[word, "attested"] == ((contexts["credited"] == word) & (contexts["share"] > 0.5)).sum() > 10


def test_a_function_word_and_a_word_that_takes_clauses_gain_on_their_twins(workspace, knowledge, make_corpus):
    """WordNet has *sing* as a verb, and lacks *ere*. To the encoder, *doubt* and *eschew* are alike."""
    patterns = [("_ _ _ _ _ _ _ _ .", 1500), ("_ doubt that _ .", 60), ("_ eschew _ _ .", 60)]
    patterns += [(f"_ {word} any _ .", 15) for word in (*ATTESTED, "sing", "ere")]
    make_corpus(planted(patterns))
    table = workspace.run("tiny").ranking.set_index("word")
    assert table.loc["ere", "knowledge"] - table.loc["sing", "knowledge"] > 0.5 * table.loc["ere", "evidence"] > 1
    assert table.loc["doubt", "knowledge"] > table.loc["eschew", "knowledge"] + 0.5


def test_uses_are_counted_as_a_plain_loop_counts_them(make_corpus):
    choose = random.Random(1).choices
    tokens = choose(["rule", "out", "of", "law", "cat", "dog", ","], k=3000)
    corpus = make_corpus(Document("random", [" ".join(tokens)]))
    expected = {}
    for at in (at for at, token in enumerate(tokens) if token == "rule"):
        for gap, token in enumerate(tokens[at + 1 : at + 5]):
            if token in ("out", "of"):
                name = f"rule … {token}" if gap else f"rule {token}"
                expected[name] = expected.get(name, 0) + 1
            if token in ("out", "of", ","):
                break
    particles = uses._Particles(corpus)
    kinds = np.arange(2, particles.kinds)
    counts = particles.count(corpus.forms, corpus.forms.id("rule") * particles.kinds + kinds)
    assert {particles.name("rule", kind): count for kind, count in zip(kinds, counts, strict=True)} == expected


def test_the_ranking_can_be_filtered_to_attested_words(cli, knowledge, english):
    every, attested = cli.rows("rank", "tiny"), cli.rows("rank", "tiny", "--attested")
    assert attested == [row for row in every if row["attested"]]
    assert {row["word"] for row in attested} >= set(ATTESTED)
    assert "eschew" not in {row["word"] for row in attested}


def test_in_english_no_list_and_no_label_changes_the_ranking(workspace, knowledge, english, tmp_path, monkeypatch):
    before = workspace.run("tiny").ranking
    (tmp_path / "judgements").mkdir()
    (tmp_path / "judgements" / "en.csv").write_text("word,frame,label,annotator\n")
    monkeypatch.setattr(borrowed, "ANNOTATIONS", tmp_path)
    workspace.labels.add("sing", "deo", annotator="Ann")
    for kept in ("vectors", "entries"):
        shutil.rmtree(workspace.resources.folder / kept)
    assert borrowed.published_deos() == []
    workspace.corpora.index("again", [Document("same", [line]) for line in sentences_of(english)])
    assert Workspace().run("again").ranking.equals(before)


def sentences_of(corpus):
    return [" ".join(sentence.words) for sentence in corpus.sentences()]


@pytest.mark.parametrize(
    "options", [{"unit": "form"}, {"phrases": True}, {"bootstrap": 1}, {"iterations": 1}, {"min_corpus": 1}]
)
def test_every_option_works(workspace, knowledge, english, options):
    run = workspace.run("tiny", method="informed", **options)
    assert {*ATTESTED, "eschew"} <= set(run.ranking["word"][:10])
    assert len(run.history("deny")) == len(run.curves) == run.settings.iterations + 1


@pytest.mark.parametrize("text", ["Hello.", "not any " * 30, "cats purr . " * 30, "12 deny any 13 . " * 30])
def test_a_tiny_corpus_gives_the_usual_columns_and_a_notice(workspace, knowledge, make_corpus, text):
    make_corpus(text)
    run = workspace.run("tiny", method="informed")
    assert {"use", "attested", "knowledge", "close_to"} <= set(run.ranking)
    assert run.ranking["score"].notna().all()
    assert run.notices


def test_without_resources_the_default_is_rate_and_the_name_is_refused(cli, english):
    result = cli("rank", "tiny", "--csv")
    assert "by rate, because informed cannot run" in result.stderr
    assert result.stdout == cli("rank", "tiny", "--csv", "--method", "rate").stdout
    assert "DEOEXPLORE_OFFLINE" in cli.fails("rank", "tiny", "--method", "informed")


@pytest.mark.parametrize("damage", [lambda file: file.write_text("cut short"), lambda file: file.unlink()])
def test_a_damaged_copy_counts_as_missing_and_is_named(cli, workspace, knowledge, english, damage):
    assert workspace.run("tiny").settings.method == "informed"
    damage(workspace.resources.folder / "encoder" / "tokenizer.json")
    run = workspace.run("tiny")
    assert run.settings.method == "rate"
    assert "copy of the word encoder is damaged" in run.notices[0]
    assert "is damaged" in cli.fails("rank", "tiny", "--method", "informed")


def test_another_copy_stands_in_for_a_damaged_one(workspace, knowledge, english, tmp_path, monkeypatch):
    before = workspace.run("tiny").ranking
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path / "dict"))
    (workspace.resources.folder / "wordnet" / "data.verb").write_text("cut short")
    run = workspace.run("tiny")
    assert run.ranking.equals(before)
    assert f"copy of WordNet is damaged, so the one in {tmp_path / 'dict'} is used" in run.notices[0]


def test_the_english_deos_are_carried_across_with_no_npis(workspace, knowledge, make_corpus):
    make_corpus(planted([("_ _ _ _ _ _ .", 600), ("_ vermeiden _ .", 30), ("_ leugnen _ .", 30)]), language="de")
    run = workspace.run("tiny", npis=[])
    assert set(run.ranking["word"][:2]) == {"vermeiden", "leugnen"}
    assert run.ranking["close_to"][0].split(", ")[0] in ALIKE
    assert any("no NPIs" in notice for notice in run.notices)


def test_in_another_language_a_word_gains_by_taking_a_particle(workspace, knowledge, make_corpus):
    for name, taker, other in [("one", "vermeiden", "leugnen"), ("two", "leugnen", "vermeiden")]:
        patterns = [("_ _ _ _ _ _ .", 600), (f"_ {taker} dass _ .", 30), (f"_ {other} _ _ .", 30)]
        make_corpus(planted(patterns), name=name, language="de")
        assert workspace.run(name, npis=[]).ranking["word"][:2].tolist() == [taker, other]


def test_a_language_that_the_encoder_knows_is_added_with_no_npis(cli, workspace, knowledge, make_corpus, monkeypatch):
    cli("language", "add", "it")
    make_corpus(planted([("_ _ _ _ _ _ .", 600), ("_ vermeiden _ .", 30)]), language="it")
    assert cli.rows("rank", "tiny")[0]["word"] == "vermeiden"
    assert [run.settings.method for run in workspace.study.runs("tiny")] == ["informed"]
    monkeypatch.setattr(published, "find_spec", lambda name: None)
    with pytest.raises(DeoError, match=r"NPIs is empty.*multilingual extra"):
        Workspace().run("tiny")


def test_a_contraction_is_counted_as_it_was_typed(workspace, make_corpus):
    make_corpus("I don't see any. He doesn't see any. We didn't see any.")
    assert "occurs once" in workspace.run("tiny", method="rate").explain("don't")


def test_another_language_is_told_of_the_extra(workspace, make_corpus, monkeypatch):
    monkeypatch.setattr(published, "find_spec", lambda name: None)
    make_corpus("Er leugnet jemals.", language="de")
    assert "multilingual extra" in workspace.run("tiny").fallback_notice
    with pytest.raises(DeoError, match="multilingual extra"):
        workspace.run("tiny", method="informed")


def test_textbook_deos_are_near_the_top_of_the_demo(demo_workspace, real_knowledge):
    textbook = "doubt deny refuse fail lack prevent impossible unable hardly seldom never before against only"
    textbook += " too regret forget except"
    assert set(textbook.split()) <= set(demo_workspace.run("demo", method="informed").ranking["word"][:200])


def test_a_rare_word_is_ranked_only_if_it_is_attested(workspace, knowledge, make_corpus):
    make_corpus(planted([("_ _ _ _ _ _ .", 600), ("_ deny any .", 10), ("_ eschew _ .", 19), ("_ refuse _ .", 20)]))
    assert {"deny", "eschew", "refuse"} & set(workspace.run("tiny", min_corpus=10).ranking["word"]) == {
        "deny",
        "refuse",
    }


@pytest.mark.parametrize(("words", "cut_off"), [(3000, 1), (48_000, 3), (180_000, 10)])
def test_a_small_corpus_lowers_the_default_cut_off(workspace, knowledge, make_corpus, words, cut_off):
    make_corpus(planted([("_ _ _ _ _ _ .", words // 6), ("_ eschew _ .", 1)]))
    run = workspace.run("tiny")
    assert run.settings.min_corpus == cut_off
    assert ("eschew" in set(run.ranking["word"])) == (cut_off == 1)
    assert workspace.run("tiny", method="rate").settings.min_corpus == 10


def test_a_word_too_rare_to_be_ranked_can_still_lead(workspace, knowledge, make_corpus):
    rare = [(f"_ {word} any .", 2) for word in ATTESTED]
    make_corpus(planted([("_ _ _ _ _ _ .", 600), *rare, ("_ eschew _ .", 30)]))
    ranking = workspace.run("tiny", min_corpus=10).ranking
    assert not set(ATTESTED) & set(ranking["word"])
    assert ranking["word"][0] == "eschew"
    assert set(ranking["close_to"][0].split(", ")) < set(ATTESTED)


def test_a_phrasal_verb_is_found_by_its_own_meaning(workspace, knowledge, make_corpus, write_wordnet, tmp_path):
    shutil.rmtree(tmp_path / "dict")
    synsets = {f"v {word}": [] for word in ATTESTED} | {"v rule": [], "v rule_out": [f"v {w}" for w in ATTESTED]}
    workspace.resources.add("wordnet", write_wordnet(synsets))
    patterns = [("_ _ _ _ _ _ .", 600), ("_ rule of _ .", 200), ("_ rule out _ .", 6)]
    make_corpus(planted(patterns + [(f"_ {word} any _ .", 15) for word in ATTESTED]))
    row = workspace.run("tiny").ranking.set_index("word").loc["rule"]
    assert (row["use"], row["contexts"]) == ("rule out", 0)


def test_a_few_pages_with_no_npi_still_give_deos(workspace, real_knowledge, make_corpus, demo_workspace):
    demo = demo_workspace.corpora["demo"].where("year=1990..1991")
    make_corpus(" ".join(" ".join(sentence.words) for sentence in demo.sentences()))
    top = set(workspace.run("tiny", npis=["whit"]).ranking["word"][:20])
    assert len(top & {"never", "deny", "refuse", "prevent", "fail", "lack", "avoid", "reject", "resist", "stop"}) >= 4


def test_a_cut_off_of_no_contexts_means_one_to_the_other_methods(workspace, english):
    assert workspace.run("tiny", method="certainty", min_contexts=0, min_corpus=1).ranking["contexts"].min() >= 1
