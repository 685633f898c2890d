import random
import re
from pathlib import Path

import pytest

from deoexplore.corpus.documents import Sentence
from deoexplore.errors import DeoError
from deoexplore.language.definition import load_language
from deoexplore.semantics.polarity import marking
from deoexplore.semantics.polarity.marking import Marker, has_parser

needs_model = pytest.mark.skipif(not has_parser(), reason="needs spaCy's en_core_web_sm")

# Only the words with an arrow are checked.
EXAMPLES = [
    "every dog↓ barks↑",
    "He stood before the mirror↑.",
    "The case came before the court↑.",
    "He sat down before dinner↓.",
    "She couldn't help laughing↑ at the joke↑.",
    "She couldn't help the children↓.",
    "His failure to answer↓ letters↓ annoyed↑ the editor↑.",
    "She asked↑ him who had bought↕ a car↕.",
    "I wonder where the dog↕ sleeps↕.",
    "did the dog↕ bark↕",
    "Have a biscuit↑",
    "Will Smith won↑ a prize↑",
    "More dogs↑ than cats↕ bark↕.",
    "no dog↓ barks↓",
    "few dogs↓",
    "a few dogs↑",
    "Few dogs↓ bark↓.",
    "A few dogs↑ bark↑.",
    "some dogs↑ don't bark↓",
    "she↑ didn't deny↓ singing↑",
    "Neither Ann↓ nor Bob↓ sang↓.",
    "She↑ neither sang↓ nor danced↓.",
    "She likes neither tea↓ nor coffee↓.",
    "She did not sing↓, nor did she dance↓.",
    "They↑ rule out a tax↓ rise↓.",
    "They↑ ruled a tax↓ rise↓ out.",
    "A tax↓ rise↓ was ruled out.",
    "the rule of law↑",
    "We respect the rule of law↑ in Europe↑.",
    "Not every dog↑ barks↓.",
    "Every dog↓ that doesn't bark↑ bites↑.",
    "Every student↓ who failed to sing↑ passed↑ the exam↑.",
    "Every boy↓ and every girl↓ was happy↑.",
    "A man↑ with no money↓ sang↑.",
    "None of the dogs↓ barked↓.",
    "Smoking↓ is prohibited in the park↑.",
    "It is impossible to sing↓.",
    "Singing↓ is impossible.",
    "The absence of evidence↓ worries↑ the judge↑.",
    "A clear sky↑ helps↑ pilots↑.",
    "If it rains↓, we stay↑ at home↑.",
    "Exactly three dogs= bark=.",
    "Most dogs= bark↑.",
    "At most three dogs↓ bark↓.",
    "They all sang↑ loudly↑.",
    "He left↑ without singing↓ and went↑ home↑.",
    "No, I like↑ dogs↑.",
    "She has↓ no money↓ but he has↑ a car↑.",
    "Nobody doubts that she↑ is unable to sing↓.",
    "She didnt sing↓.",
    "She DIDN’T sing↓.",
    "Every dog↓ that bites↓ barks↑.",
    "Every dog↓ she owns↓ barks↑.",
    "Everyone who sings↓ dances↑.",
    "The dog↑ that doesn't bark↓ bites↑.",
    "Every day↓ she↑ eats↑ apples↑.",
    "John gave every child↓ a toy↑.",
    "I like every dog↓ that chases cats↓.",
    "A very few dogs↑ bark↑.",
    "A most unusual↑ dog↑ barks↑.",
    "She sang in the most unusual↑ way↓.",
    "Only John= sings↓.",
    "Smoking↕ is not prohibited.",
    "Smoking↓ is not allowed↓.",
    "All that glitters↕ is not gold↓.",
    "Every student↕ didn't pass↓.",
    "Each student↓ did not pass↓.",
    "Dogs↑ barked↑.",
    "She does not like dogs↓.",
    "If dogs↓ bark↓, we leave↑.",
    "The airline suspended flights↓ to Paris↓.",
    "They suspended a lamp↑.",
    "The suspended flights↑ resumed↑.",
    "I can't wait to see↑ the film↑.",
    "I can't wait for the bus↓ any longer.",
    "We cannot wait for a new law↓.",
    "She couldn't stop laughing↑.",
    "He did not hesitate to call↑ a doctor↑.",
    "Only five campers= caught= a cold=.",
    "Between five and ten dogs= barked=.",
    "About twenty students= passed=.",
    "We talked about two books↑.",
    "Half of the students= passed↑.",
    "Almost all students= passed↑.",
    "Foul play↑ has not been ruled out.",
    "Every drug↓ is prohibited.",
    "No drug↓ is prohibited.",
    "Some drugs↑ are prohibited.",
    "No one↓ but John= came↓.",
    "Nobody except John= likes↓ coffee↓.",
    "She has no money↓ but her brother↑ has a car↑.",
    "He is not rich↓ but happy↑.",
    "Dogs do not bark↓ and cats↑ do not sing↓.",
    "No dog↓, however, barks↓.",
    "I wonder if he sings↕.",
    "The king ruled out of fear↑.",
    "It is clear that dogs↑ bark↑.",
    "We met at the bar with some friends↑.",
    "Doubt filled↑ the room↑.",
    "Not all birds↑ fly↓.",
    "Everyone who sang↓ got↑ a prize↑.",
    "People↑ who lack money↓ buy↑ cheap↑ food↑.",
    "John did not eat↓ and Mary↑ slept↑.",
    "No dog↓ barks↓ and some cats↑ sleep↑.",
    "The dog that never barks↓ bites↑.",
    "Few, if any, students↓ read↓.",
    "The only student↓ who bought↓ a car↓ left↑.",
    "Both students= left↑.",
    "Only the boys who left ever↓ complained↓.",
    "Only senators that the waiters admired have ever↓ resigned↓.",
    "The boys that only Mary likes have ever↑ resigned↑.",
    "She left↑ before he sang↓.",
    "He was surprised that she sang↓.",
    "She is taller↑ than any student↓.",
    "She is taller↑ than a horse↕.",
    "Did the dogs↕ bark↕?",
    "We sing↓ only if it rains↑.",
    "She has↓ no money↓ and no friends↓.",
]

# Each token is word/head/relation.
TREES = [
    ("every/2/det dog/3/nsubj barks/0/root", "up down up"),
    ("no/2/det dog/3/nsubj barks/0/ROOT", "up down down"),
    ("she/4/nsubj did/4/aux n't/4/advmod deny/0/root singing/4/xcomp", "up up up down up"),
    ("she/4/nsubj did/4/aux n't/4/neg deny/0/ROOT singing/4/xcomp", "up up up down up"),
    ("some/2/det dogs/5/nsubj are/5/cop not/5/advmod pets/0/root", "up up up up down"),
    ("some/2/det dogs/3/nsubj are/0/ROOT not/3/neg pets/3/attr", "up up up up down"),
    ("he/2/nsubj left/0/root without/4/case money/2/obl today/2/obl:tmod", "up up up down up"),
    ("he/2/nsubj left/0/ROOT without/2/prep money/3/pobj today/2/npadvmod", "up up up down up"),
    ("neither/2/cc:preconj Ann/5/nsubj nor/4/cc Bob/2/conj sang/0/root", "up down up down down"),
    ("neither/2/preconj Ann/5/nsubj nor/2/cc Bob/2/conj sang/0/ROOT", "up down up down down"),
    ("they/2/nsubj rule/0/root it/2/obj out/2/compound:prt", "up up down up"),
    ("smoking/3/nsubj:pass is/3/aux:pass prohibited/0/root here/3/advmod", "down up up up"),
    ("she/2/nsubj gave/0/root every/4/det dog/2/iobj a/6/det bone/2/obj", "up up up down up up"),
    ("they/2/nsubj refrain/0/root from/4/mark singing/2/advcl", "up up up down"),
]


def tree(text):
    words, heads, relations = zip(*(token.split("/") for token in text.split()), strict=True)
    return Sentence(list(words), heads=list(map(int, heads)), relations=list(relations))


@pytest.fixture
def marker(workspace):
    return lambda **options: Marker(load_language("en"), workspace.labels.gold("en"), **{"parse": False} | options)


@pytest.mark.parametrize("parse", [False, pytest.param(True, marks=needs_model)], ids=["clauses", "spacy"])
def test_examples(marker, parse):
    mark, wrong = marker(parse=parse).mark, []
    for example in EXAMPLES:
        [marked] = mark(re.sub("[↑↓=↕]", "", example))
        signs = {"up": "↑", "down": "↓", "none": "=", "unknown": "↕"}
        found = iter(word + signs[way] for word, way in zip(marked.sentence.words, marked.polarity, strict=True))
        if not all(wanted in found for wanted in re.findall(r"\w+[↑↓=↕]", example)):
            wrong.append(str(marked))
    assert wrong == []


@pytest.mark.parametrize(("text", "polarity"), TREES)
def test_trees_in_both_label_sets(marker, text, polarity):
    [marked] = marker().sentences([tree(text)])
    assert (marked.polarity, marked.basis) == (polarity.split(), "dependencies")


@pytest.mark.parametrize(
    "text",
    [
        "every/3/det dog/3/compound barks/0/root",
        "every/2/det dog/1/nsubj barks/0/root",
        "every/2/det dog/9/nsubj barks/0/root",
    ],
    ids=["no clause", "cycle", "head outside"],
)
def test_a_faulty_tree_gives_way_to_the_grammar(marker, text):
    [marked] = marker().sentences([tree(text)])
    assert (str(marked), marked.basis) == ("every dog↓ barks↑", "clauses")


def test_lines_are_sentences_where_there_are_no_full_stops(marker):
    assert [str(one) for one in marker().mark("no dog barks\nevery cat sleeps")] == [
        "no dog↓ barks↓",
        "every cat↓ sleeps↑",
    ]
    assert [str(one) for one in marker().mark("No dog\nbarks.")] == ["No dog↓ barks↓."]


@pytest.mark.parametrize(
    "lines",
    [
        ["no dog barks", "every cat sleeps.", "some birds sing"],
        ["No dog barks", "Cats sleep", "Do birds sing?"],
        ["No dog barks", "every cat sleeps", "Birds sing."],
        ["few dogs", "a few cats", "Birds sing."],
        ["Nobody in the whole of the village had ever seen a wolf", "The children played outside."],
    ],
)
def test_examples_stay_apart_when_some_have_stops(marker, lines):
    assert [one.text for one in marker().mark("\n".join(lines))] == lines


def test_wrapped_prose_stays_whole(marker):
    lines = [
        "Nobody in the whole of the village would ever have said",
        "he came from the hills, or had ever once met Mr.",
    ]
    text = "\n".join([*lines, "Smith."])
    assert [one.text for one in marker().mark(text)] == [text.replace("\n", " ")]


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("sentences").glob("*.txt")), ids=lambda path: path.name
)
def test_ordinary_sentences(marker, path):
    """Words in [square brackets] are down, in {braces} none, in <angle brackets> unknown, and others up."""
    ways, mark, checks = {"[": "down", "{": "none", "<": "unknown"}, marker().mark, []
    for line in path.read_text("utf-8").splitlines()[1:]:
        [marked] = mark(re.sub(r"[][{}<>]", "", line))
        stretches = re.findall(r"([\[{<]?)([^][{}<>]+)", line)
        wanted = [ways.get(sign, "up") for sign, text in stretches for _ in load_language("en").tokenise(text)]
        found = zip(marked.sentence.words, marked.polarity, wanted, strict=True)
        checks += [way == right for word, way, right in found if len(word) > 3]
    assert sum(checks) >= 0.97 * len(checks)


def test_a_judged_word_class_limits_a_label(workspace, marker):
    workspace.labels.add("fear", "deo", "A", word_class="noun")
    marked = marker().mark("They fear dogs. Her fear of dogs grew.")
    assert [str(one) for one in marked] == ["They↑ fear↑ dogs↑.", "Her↑ fear of↑ dogs↓ grew↑."]


def test_the_grammar_carries_a_scope_past_an_aside(marker):
    assert str(marker().mark("I have no idea, sir, how it works.")[0]) == "I↑ have↓ no idea↓, sir↑, how↓ it↓ works↓."


def test_a_scope_covers_a_long_run_or_else_says_that_it_cannot_tell(marker):
    def last_polarity(phrases):
        [marked] = marker().mark(f"She never saw a dog {'with a collar ' * phrases}in town")
        return marked.polarity[-1], [one.reason for one in marked.ambiguities]

    assert last_polarity(30) == ("down", [])
    assert last_polarity(40) == ("unknown", ["too long to parse"])


def test_a_sentence_is_marked_alike_alone_among_others_and_in_another_process(marker, monkeypatch):
    lines = [re.sub("[↑↓=↕]", "", example) for example in EXAMPLES if example.endswith(".")]
    mark = marker().mark
    alone = [mark(line)[0] for line in lines]
    assert mark("\n".join(lines)) == alone
    monkeypatch.setattr(marking, "_BATCH", 10)
    monkeypatch.setattr(marking, "cpu_count", lambda: 2)
    assert mark("\n".join(lines)) == alone


def test_neither_nor_is_one_operator(marker):
    [marked] = marker().mark("Neither tea nor milk nor beer was served.")
    assert [(one.tokens, list(one.scope)) for one in marked.operators] == [((0, 2, 4), [1, 3, 5, 6, 7])]


def test_labels_take_effect_only_in_their_frame(workspace, marker):
    text = "They balk at singing. They balk on Mondays. They shun dogs. They cleared him of cats. All dogs bark."

    def reversed_words():
        return [one.quote([at for at, way in enumerate(one.polarity) if way == "down"]) for one in marker().mark(text)]

    assert reversed_words() == ["", "", "", "cats", "dogs"]
    workspace.labels.add("balk", "deo", "A", frame="at")
    workspace.labels.add("shun", "deo", "A")
    workspace.labels.add("clear", "non-deo", "A", frame="of")
    workspace.labels.add("all", "non-deo", "A")
    assert reversed_words() == ["singing", "", "dogs", "", ""]


@pytest.mark.parametrize("frame", ["from", "keep … from", "keep ... from", "[VBP]"])
def test_ways_to_name_a_frame(workspace, marker, frame):
    workspace.labels.add("keep", "deo", "A", frame=frame)
    verb = Sentence(["we", "keep", "dogs", "from", "barking"], tags=["PRP", "VBP", "NNS", "IN", "VBG"])
    noun = Sentence(["the", "keep", "of", "castles"], tags=["DT", "NN", "IN", "NNS"])
    assert [one.polarity[-1] for one in marker().sentences([verb, noun])] == ["down", "up"]


def test_a_gold_phrase_covers_its_inflections(workspace, marker):
    workspace.labels.add("back off", "deo", "A")
    assert str(marker().mark("She backed off singing")[0]) == "She↑ backed off singing↓"
    assert str(marker().mark("She backed singing")[0]) == "She↑ backed↑ singing↑"


def test_sources(marker):
    text = "If she never sings, no dog barks."
    found = [
        [one.word for one in marker(sources=[source]).mark(text)[0].operators] for source in ("well-known", "gold")
    ]
    assert found == [["no"], ["never"]]
    assert [one.source for one in marker().mark(text)[0].operators] == ["closed-class", "gold", "well-known"]
    with pytest.raises(DeoError, match="no source of operators"):
        marker(sources=["silver"])


def test_other_languages_are_refused(workspace):
    with pytest.raises(DeoError, match="English only"):
        Marker(load_language("de"), workspace.labels.gold("de"))


def test_any_words_in_any_tree_give_scopes_inside_the_sentence(marker):
    language, rng, mark = load_language("en"), random.Random(0), marker().sentences
    closed = [*language.operators, *language.uses, "the a is was do to that who and or but than as too ? ( ) of " * 6]
    words = " ".join([*closed, *["deny ruled out dogs barks impossible , , . nor neither"] * 12]).split()
    relations = sorted({token.split("/")[2] for text, _ in TREES for token in text.split()} | {"amod", "acomp"})
    for _ in range(400):
        size = rng.randint(1, 9)
        order = rng.sample(range(1, size + 1), size)
        heads = {token: rng.choice(order[:n]) if n else 0 for n, token in enumerate(order)}
        plain = Sentence(rng.choices(words, k=size))
        parsed = Sentence(
            plain.words, heads=[heads[n + 1] for n in range(size)], relations=rng.choices(relations, k=size)
        )
        for marked in mark([plain, parsed]):
            for operator in marked.operators:
                assert set(operator.scope) <= set(range(size)) - set(operator.tokens), marked
