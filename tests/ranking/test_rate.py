"""The rate method against its equations read as plain loops, and the properties that it promises."""

import gc
import math
import random
import weakref
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import fmean, pstdev

import pytest

from deoexplore import Recipe
from deoexplore.corpus.documents import Document
from deoexplore.errors import InputError
from deoexplore.language.definition import SHIPPED

RATE = Recipe(method="rate")
LISTS = {"npis": ["any", "ever", "at all"], "well_known": ["not"]}
PLAIN_LANGUAGE = """[rate]
not_npis = [{ before = "than" }, { npi = "any", after = "other" }]
groups.grammar.words = ["than", "other", "at", "all"]
"""
LOW = {"min_corpus": 1}


def document(sentences, name="lines", **metadata):
    return Document(name, ["\n".join(map(" ".join, sentences))], metadata, sentence_per_line=True)


def random_sentences(seed, size=25, count=300):
    rng = random.Random(seed)
    words = [f"w{n}" for n in range(size)] + ["any", "ever", "at all", "not", ",", "?", "than", "other", "%"]
    weights = [1 / (n + 2) ** 0.5 for n in range(size)]
    weights += [sum(weights) * share for share in (0.08, 0.03, 0.02, 0.03, 0.03, 0.005, 0.01, 0.02, 0.01)]
    return [" ".join(rng.choices(words, weights, k=rng.randint(1, 30))).split() for _ in range(count)]


def plain_uses(sentences):
    """Yield each use's NPI, its next token, the four tokens before it, and its (word, distance) pairs."""
    for tokens in sentences:
        for at in range(len(tokens)):
            npi = next((n for n in LISTS["npis"] if tokens[at : at + len(n.split())] == n.split()), None)
            if npi is None:
                continue
            after = [*tokens, ""][at + len(npi.split())]
            if "?" in tokens[at:] or tokens[at - 1 : at] == ["than"] or (npi, after) == ("any", "other"):
                continue
            words = []
            for distance, token in enumerate(reversed(tokens[max(at - 20, 0) : at]), 1):
                if token == ",":
                    break
                words += [(token, distance)] * token.isalnum()
            yield npi, after, tuple(tokens[max(at - 4, 0) : at]), words


def plain_contexts(sentences):
    """Each context's weight, and its row of X."""
    uses = list(plain_uses(sentences))
    known = [any(word == "not" for word, _ in use[3]) for use in uses]
    shares = [fmean(known)] * len(uses)
    for length in (1, 2):
        alike = defaultdict(list)
        for use, is_known in zip(uses, known, strict=True):
            alike[use[:length]].append(is_known)
        pairs = zip((alike[use[:length]] for use in uses), shares, strict=True)
        shares = [(sum(same) + 10 * share) / (len(same) + 10) for same, share in pairs]
    repeats, mean = Counter(use[:3] for use in uses), fmean(shares)
    for use, is_known, share in zip(uses, known, shares, strict=True):
        row = Counter()
        for word, distance in use[3]:
            if word == "not" or not is_known:
                row[word] += math.exp(-(distance - 1) / 6)
        if row:
            yield (share / mean) ** 0.6 / repeats[use[:3]], row


def plain_exposure(sentences):
    """How many tokens of each word are in no question, and have no `not` near them in their clause."""
    counts = Counter()
    for tokens in sentences:
        for at, token in enumerate(tokens):
            clause = " ".join(tokens[max(at - 19, 0) : at]).split(",")[-1].split()
            counts[token] += "?" not in tokens[at:] and (token == "not" or "not" not in clause)
    return counts


def plain_fit(sentences, iterations):
    """The rates, each word's exposure, each context's shares, and the objective."""
    contexts = list(plain_contexts(sentences))
    counts = Counter(token for tokens in sentences for token in tokens if token.isalnum())
    base = sum(weight for weight, _ in contexts) / counts.total()
    exposed = plain_exposure(sentences)
    exposure = {word: exposed[word] + 7 * counts.total() ** 0.2 for word in counts}
    rates = dict.fromkeys(counts, base)
    for iteration in range(iterations + 1):
        totals = [sum(x * rates[word] for word, x in row.items()) + 0.05 * base for _, row in contexts]
        shares = [{w: x * rates[w] / mu for w, x in row.items()} for (_, row), mu in zip(contexts, totals, strict=True)]
        if iteration < iterations:
            credit = Counter()
            for (weight, _), row in zip(contexts, shares, strict=True):
                credit.update({word: weight * share for word, share in row.items()})
            rates = {word: credit[word] / exposure[word] for word in counts}
    fit = sum(weight * math.log(total) for (weight, _), total in zip(contexts, totals, strict=True))
    return rates, exposure, shares, fit - sum(rates[word] * exposure[word] for word in counts)


def plain_likeness(sentences, rates, neighbours, power):
    """Each word's z in one view."""
    counts = Counter(token for tokens in sentences for token in tokens)
    cut = sorted([*counts.values(), *[0] * (neighbours + 1)], reverse=True)[neighbours]
    words = [word for word in counts if word.isalnum() and counts[word] >= 10]
    seen = Counter()
    for tokens in sentences:
        for at, word in enumerate(tokens):
            for offset in (-1, 1, 2, 3, 4, 5) if word.isalnum() and counts[word] >= 10 else ():
                unbroken = 0 <= at + offset < len(tokens) and all(
                    map(str.isalnum, tokens[at + 1 : max(at + offset, 0)])
                )
                if unbroken and counts[tokens[at + offset]] > cut:
                    seen[word, min(offset, 2), tokens[at + offset]] += 1
    totals, profiles = Counter(), defaultdict(dict)
    for (word, slot, other), n in seen.items():
        totals.update({(word, slot): n, (slot, other): n, slot: n})
    for (word, slot, other), n in seen.items():
        if n > (expected := totals[word, slot] * totals[slot, other] / totals[slot]):
            profiles[word][slot, other] = math.log((n + 2) / (expected + 2))
    lengths = {word: math.hypot(*profiles[word].values()) or 1 for word in words}

    def standardised(values):
        mean, deviation = fmean(values.values()), pstdev(values.values())
        return {word: (value - mean) / deviation for word, value in values.items()}

    sums = Counter()
    for leader in sorted(words, key=lambda word: -rates.get(word, 0))[:50]:
        own = profiles[leader]
        cosines = {
            word: sum(own[key] * profiles[word][key] for key in own.keys() & profiles[word].keys())
            / (lengths[word] * lengths[leader])
            for word in words
            if word != leader
        }
        for word, z in standardised(cosines | {leader: fmean(cosines.values())}).items():
            sums[word] += rates[leader] * (z if power == 1 else max(z, 0) ** power)
    return standardised({word: total if power == 1 else total ** (1 / power) for word, total in sums.items()})


def scores(run):
    return run.ranking.set_index("word")["score"].to_dict()


@pytest.mark.parametrize("seed", range(4))
def test_scores_credit_and_likelihood_follow_the_equations(make_corpus, workspace, write_language, seed):
    write_language(PLAIN_LANGUAGE)
    sentences = random_sentences(seed)
    make_corpus(document(sentences), language="xx")
    run = workspace.run("tiny", RATE, unit="form", iterations=4, **LISTS)
    rates, exposure, shares, objective = plain_fit(sentences, 4)
    assert scores(run) == pytest.approx({w: rates[w] + 0.5 / exposure[w] for w in rates if w.startswith("w")})
    assert run.curves["log_likelihood"].iloc[-1] == pytest.approx(objective)
    assert all(later > earlier for earlier, later in pairwise(run.curves["log_likelihood"]))
    held = [row for row in shares if "not" in row or "w0" in row]
    table = run.contexts("w0").query("credited != 'not'")
    assert table["credited"].tolist() == [max(row, key=row.get) for row in held if "not" not in row]
    assert table["share"].tolist() == pytest.approx([max(row.values()) for row in held if "not" not in row])


def test_resemblance_follows_the_equations(make_corpus, workspace, write_language):
    write_language(PLAIN_LANGUAGE)
    sentences = random_sentences(0, size=230, count=500)
    make_corpus(document(sentences), language="xx")
    ranking = workspace.run("tiny", RATE, unit="form", **LISTS).ranking.set_index("word")
    rates = {word: rate for word, rate in plain_fit(sentences, 10)[0].items() if word.startswith("w")}
    grammar, meaning = plain_likeness(sentences, rates, 40, 1), plain_likeness(sentences, rates, 2000, 3)
    expected = {w: math.exp(0.15 * min(grammar[w], 4) + 0.22 * min(meaning[w], 4)) for w in ranking.index}
    assert ranking["resemblance"].to_dict() == pytest.approx(expected)


@pytest.fixture(scope="module")
def large():
    """Enough words for profiles, and some so common that they are sampled."""
    return [[*tokens, "w0", "w1"] for tokens in random_sentences(1, size=300, count=1500)]


@pytest.mark.parametrize("phrases", [False, True])
def test_renaming_words_and_reordering_sentences_changes_no_score(make_corpus, workspace, large, phrases):
    names = {f"w{n}": f"x{n * 7 % 300}" for n in range(300)} | {"w5": "deny", "w6": "unable", "w7": "protest"}
    make_corpus(document(large))
    make_corpus(document([[names.get(token, token) for token in tokens] for tokens in large[::-1]]), name="renamed")
    before, after = (workspace.run(name, RATE, phrases=phrases) for name in ("tiny", "renamed"))
    assert before.ranking["resemblance"].nunique() > 200
    assert {names[word]: score for word, score in scores(before).items()} == pytest.approx(scores(after))


def test_a_part_of_a_corpus_is_ranked_as_if_it_were_the_whole(make_corpus, workspace, large):
    make_corpus(document(large[:200], "a", part="a"), document(large[200:], "b", part="b"))
    make_corpus(document(large[200:]), name="part")
    assert scores(workspace.run("tiny", RATE, where="part=b")) == pytest.approx(scores(workspace.run("part", RATE)))


def test_an_earlier_iteration_is_the_run_that_stops_there(make_corpus, workspace, large):
    make_corpus(document(large))
    assert workspace.run("tiny", RATE).ranking_at(3).equals(workspace.run("tiny", RATE, iterations=3).ranking)


def test_runs_share_their_contexts_and_no_cache_outlives_a_corpus(make_corpus, workspace, large):
    corpus = make_corpus(document(large))
    runs = [workspace.run("tiny", RATE, **options) for options in ({}, {"iterations": 2}, {"phrases": True})]
    assert runs[0].found is runs[1].found
    held = weakref.ref(corpus), weakref.ref(runs[0].found), weakref.ref(workspace.compare(*runs[:2]).first)
    workspace.corpora.remove("tiny")
    del corpus, runs
    gc.collect()
    assert [reference() for reference in held] == [None] * 3


def test_the_operators_listed_for_polarity_do_not_reach_the_ranker(make_corpus, workspace, large):
    names = {"w3": "hardly", "w4": "never", "w5": "only"}
    make_corpus(document([[names.get(token, token) for token in tokens] for tokens in large]))
    before = scores(workspace.run("tiny", RATE))
    english = (SHIPPED / "en.toml").read_text(encoding="utf-8")
    (workspace.folder / "languages").mkdir()
    (workspace.folder / "languages" / "en.toml").write_text(english[: english.index("[operators]")], encoding="utf-8")
    assert not workspace.corpora["tiny"].language.operators
    assert scores(workspace.run("tiny", RATE)) == before


def test_a_piggybacker_gets_no_credit_beside_a_well_known_deo(make_corpus, workspace):
    make_corpus("They deny any crime. We do not tolerate any crime. We no longer condone any crime.")
    run = workspace.run("tiny", RATE, well_known=["not", "no longer"], **LOW)
    assert run.contexts("tolerate")["credited"].tolist() == ["not"]
    assert run.ranking.set_index("word")["credit"][["tolerate", "condone"]].tolist() == [0, 0]
    assert run.ranking["word"][0] == "deny"


def test_questions_and_free_choice_are_not_contexts(make_corpus, workspace):
    make_corpus('"Did you see any?" We see almost any. We see any other. We see at all times. We see anyone at all.')
    assert workspace.run("tiny", RATE, **LOW).contexts("see")["npi"].tolist() == ["anyone", "at all"]


def test_uses_of_ever_and_yet_that_need_no_licenser_are_not_contexts(make_corpus, workspace):
    make_corpus("We last for ever. We last and yet we fade. We last yet again. We hardly last yet.")
    assert workspace.run("tiny", RATE, **LOW).contexts("last")["left"].tolist() == ["We hardly last"]


@pytest.mark.parametrize("phrases", [False, True])
def test_tokens_that_cannot_earn_credit_do_not_lower_a_rate(make_corpus, workspace, phrases):
    blocked = "We do not doubt it. No doubt it is so. Do you doubt it? We no longer doubt it. "
    make_corpus("We doubt any claim. We deny any claim. We hold any claim. " + blocked * 9 + "Not so, we hold it.")
    found = scores(workspace.run("tiny", RATE, well_known=["not", "no", "no longer"], phrases=phrases, **LOW))
    assert found["doubt"] == found["deny"] > found["hold"]


def test_a_word_keeps_the_credit_of_a_question_that_it_selects(make_corpus, workspace):
    selected = "I doubt whether they saw any. I doubted whether it rains. I doubt if they saw any. "
    make_corpus(selected + "We leave if they saw any. " + "It is a fine day. " * 20)
    run = workspace.run("tiny", RATE, **LOW)
    assert run.contexts("doubt")["credited"].tolist() == ["doubt", "doubt"]
    assert run.ranking["word"][0] == "doubt"
    assert run.groups.set_index("word")["credit"]["whether"] == 0 < run.groups.set_index("word")["credit"]["if"]


@pytest.mark.parametrize("unit", ["lemma", "form"])
def test_groups_stay_outside_the_ranking_and_apart_from_their_lemmas(make_corpus, workspace, unit):
    make_corpus("The largest ever. A larger protest ever. Large offer any. If any. Not any. It was ever.")
    run = workspace.run("tiny", RATE, unit=unit, **LOW)
    assert run.ranking.set_index("word")["corpus_count"].to_dict() == {"large": 1, "protest": 1, "offer": 1}
    groups = run.groups.set_index("word")["group"]
    assert groups[["largest", "larger", "if", "not", "be" if unit == "lemma" else "was"]].tolist() == [
        "superlatives",
        "comparatives",
        "conditionals",
        "well-known DEOs",
        "function words",
    ]
    assert "superlatives" in run.explain("Largest")
    assert run.contexts("largest")["left"].tolist() == ["The largest"]


@pytest.fixture
def write_language(workspace):
    def write(text):
        (workspace.folder / "languages").mkdir(parents=True, exist_ok=True)
        (workspace.folder / "languages" / "xx.toml").write_text(text)

    return write


@pytest.mark.parametrize(("side", "words"), [("left", {"b"}), ("right", {"c"}), ("both", {"b", "c"})])
def test_a_language_chooses_the_side(make_corpus, workspace, write_language, side, words):
    write_language(f'npis = ["je"]\n[rate]\nside = "{side}"')
    make_corpus("a, b je c, d", language="xx")
    run = workspace.run("tiny", RATE, **LOW)
    assert set(run.ranking["word"]) == words
    assert run.ranking["score"].nunique() == 1
    assert all(len(run.lines(word)) == 1 and not len(run.other_lines(word)) for word in words)


@pytest.mark.parametrize(
    "text",
    [
        'npis = "je"',
        "rate = 1",
        '[rate]\nside = "up"',
        '[rate]\nnot_npis = [{ after = "(" }]',
        "[rate.groups.a]\nb = 1",
    ],
)
def test_a_faulty_language_file_is_named(workspace, write_language, text):
    write_language(text)
    with pytest.raises(InputError, match=r"xx\.toml"):
        workspace.languages["xx"]


@pytest.mark.parametrize("text", ["Nothing here.", "Any.", "Is there any?", "Not any.", "..."])
@pytest.mark.parametrize("phrases", [False, True])
def test_a_corpus_without_evidence_gives_empty_tables_and_a_notice(make_corpus, workspace, text, phrases):
    make_corpus(f"Words. {text}")
    run = workspace.run("tiny", RATE, phrases=phrases, **LOW)
    assert run.ranking.empty
    assert run.notices
    assert run.curves.notna().all(axis=None)
    assert not any(len(table("absent")) for table in (run.contexts, run.frames, run.history, run.other_lines))
    assert run.usual_frames == {}


def test_the_demo_corpus_has_published_deos_on_top(demo_workspace):
    words = demo_workspace.run("demo", RATE).ranking["word"].tolist()
    assert "doubt" in words[:100]
    assert set(words[:20]) >= {
        "prevent",
        "oppose",
        "avoid",
        "never",
        "scarcely",
        "resist",
        "hardly",
        "refuse",
        "prohibit",
    }


@pytest.mark.parametrize(("repeats", "is_thin"), [(2, True), (3, False)])
def test_a_top_that_rests_on_few_contexts_gets_a_notice(make_corpus, workspace, repeats, is_thin):
    make_corpus(document([[f"w{n}", "any"] for n in range(120)] * repeats))
    notices = workspace.run("tiny", RATE, min_corpus=1).notices
    assert ["one or two contexts" in notice for notice in notices] == [True] * is_thin
