"""Whole sentences built from a word's class and frame: *They refused to sing*, *There was a ban on weapons*."""

import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from deoexplore.semantics.english.parser import english
from deoexplore.semantics.english.vocabulary import Analysis
from deoexplore.semantics.entailment.occurrences import (
    GERUND,
    INFINITIVE,
    SUBJECT,
    THAT,
    WHETHER,
    Occurrence,
    Use,
    is_person,
)

MATERIAL = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
SENTENCES = tomllib.loads(Path(__file__).with_name("sentences.toml").read_text(encoding="utf-8"))
_THING = "The plan"
_QUALITIES = ("ness", "ity", "ance", "ence", "cy")


def both_ways(text: str) -> tuple[str, str]:
    """The general and the specific form of a text such as `sing [in French]`."""
    return re.sub(r" \[.*\]|^\[.*\] ", "", text), re.sub(r"[][]", "", text)


def frame_sentence(word: str, use: Use, seen: Sequence[Occurrence], phrase: str) -> str:
    """A sentence with a phrase in the word's frame. `seen` are the word's occurrences in this use."""
    if use.filler == SUBJECT and use.word_class == "verb":
        return f"{phrase} {inflected(word, 'VBD')}"
    if use.filler == SUBJECT:
        return f"{one_of(phrase) or phrase} was {word}"
    if _is_of_manner(use, seen):
        verb, *detail = phrase.split()
        return " ".join(["They", verb, word, *detail])
    opening = {"verb": _verb, "adjective": _adjective, "noun": _noun}.get(use.word_class, _function_word)
    link = {INFINITIVE: "to", THAT: "that", WHETHER: "whether"}.get(use.filler, use.link)
    return " ".join(filter(None, [opening(word, use, seen), link, phrase]))


def one_of(phrase: str) -> str | None:
    """*A mountain road* for *mountain roads*. A mass noun has no such form.

    An adjective is tested on one thing. A bare subject would be generic: *roads were useful* seems to entail *mountain
    roads were useful*, though *useful* is no DEO.
    """
    head = _head(phrase)
    singulars = [lemma for lemma, tag in english().vocabulary.analyses(head) if tag == "NNS"]
    if not singulars or head in MATERIAL["only_plural"]:
        return None
    singular = phrase.replace(head, singulars[0], 1)
    return f"{_article(singular)} {singular}"


def stock_phrase(use: Use, seen: Sequence[Occurrence]) -> str:
    """A phrase that fits a frame, with the words that make it specific in brackets."""
    heads = [(one.tree, one.filler) for one in seen if one.filler is not None]
    if use.filler in (THAT, WHETHER) or use.word_class == "conjunction":
        return MATERIAL["clause"]
    if use.filler == INFINITIVE and use.word_class == "adjective" and _adjective("", use, seen).startswith(_THING):
        return MATERIAL["effect"]
    if _is_of_manner(use, seen):
        return MATERIAL["manner"]
    if use.filler in (INFINITIVE, GERUND) or use.word_class == "adverb":
        verbs = Counter(tree.lemmas[at] for tree, at in heads)
        usual = MATERIAL["usual_activity"] if use.word_class in ("adjective", "noun") else MATERIAL["activities"][0]
        verb, detail = max([usual, *MATERIAL["activities"]], key=lambda text: verbs[text.split()[0]]).split(" ", 1)
        form = verb if use.filler == INFINITIVE else inflected(verb, "VBG" if use.filler == GERUND else "VBD")
        return f"{form} {detail}"
    if use.filler == SUBJECT and use.word_class != "verb":
        return MATERIAL["usual_nouns"]["subject"]
    if use.has_object and use.link == "of":
        return MATERIAL["usual_nouns"]["charge"]
    takes_people = sum(is_person(tree, at) for tree, at in heads) > len(heads) / 2
    return MATERIAL["usual_nouns"]["person" if takes_people else "other"]


def inflected(verb: str, tag: str) -> str:
    """A verb's past (`VBD`), its participle (`VBN`) or its *-ing* form (`VBG`). An inflected word stays as it is."""
    vocabulary = english().vocabulary
    irregular = vocabulary.irregular_forms.get(Analysis(verb, tag), "")
    is_archaic = verb.endswith(("ss", "p")) and irregular in (f"{verb}t", f"{verb[:-1]}t")  # Addrest, wrapt.
    if irregular and not is_archaic:
        return irregular
    if "verb" not in vocabulary.entry(verb).counts and verb.endswith("ed"):
        return verb
    if tag == "VBG":
        return re.sub("(?<=[^eo])e$", "", verb) + "ing"
    return re.sub("(?<=[^aeiou])y$", "i", verb).removesuffix("e") + "ed"


def _verb(word: str, use: Use, seen: Sequence[Occurrence]) -> str:
    if use.filler == THAT and sum(map(_is_personal_passive, seen)) > len(seen) / 2:
        return f"They were {inflected(word, 'VBN')}"
    subject = "The decision" if _is_said_of_things(seen, share=0.8) else "They"
    return f"{subject} {inflected(word, 'VBD')}" + " us" * use.has_object


def _is_personal_passive(one: Occurrence) -> bool:
    """As in *they were concerned that*, but not in *it was said that*."""
    is_passive = bool(one.tree.children(one.at, "auxpass")) or one.tree.relations[one.at] == "pred"
    return is_passive and one.subject is not None and one.tree.forms[one.subject] != "it"


def _adjective(word: str, use: Use, seen: Sequence[Occurrence]) -> str:
    subjects = [one.tree.forms[one.subject] for one in seen if one.subject is not None]
    follows_it = sum(one.tree.form(one.at - 1) == "it" for one in seen)  # They found it hard to sing.
    is_impersonal = subjects.count("it") + follows_it > len(seen) / 4 if seen else word.endswith(("ble", "ly"))
    if use.filler in (INFINITIVE, THAT, WHETHER) and is_impersonal:
        return f"It was {word}"
    is_of_things = _is_said_of_things(seen, share=0.6) and use.filler != GERUND
    return f"{_THING} was {word}" if is_of_things else f"They were {word}"


def _noun(word: str, use: Use, seen: Sequence[Occurrence]) -> str:
    """The opening only says that the thing occurred, so that the noun alone decides the direction."""
    features = english().vocabulary.entry(word).features
    counted = sum(any(one.tree.forms[at] in ("a", "an") for at in one.tree.children(one.at, "det")) for one in seen)
    counted += sum(one.tree.forms[one.at] != word for one in seen)
    article = f"{_article(word)} " if counted > len(seen) / 12 or use.filler == INFINITIVE or not seen else ""
    is_act = "act" in features or (not features and word.endswith(("tion", "ment", "al")))
    if use.link == "of" and is_act:
        return f"This led to the {word}"
    if use.link == "of" and "feeling" not in features and not article:
        return f"The report revealed the {word}"
    if "feeling" in features or (word.endswith(_QUALITIES) and use.filler == INFINITIVE):
        return f"They showed {article if counted > len(seen) / 3 or use.filler == INFINITIVE else ''}{word}"
    return f"There was {article}{word}"


def _function_word(word: str, use: Use, seen: Sequence[Occurrence]) -> str:
    if use.word_class == "adverb":
        return f"They {word}"
    return f"They left {word}" if use.word_class == "conjunction" else f"They voted {word}"


def _is_of_manner(use: Use, seen: Sequence[Occurrence]) -> bool:
    """Whether this is an adverb that often follows its verb, as *vigorously* does and *seldom* does not."""
    heads = [(one, one.tree.heads[one.at]) for one in seen]
    following = sum(0 <= head < one.at and one.tree.lemmas[head] not in ("be", "have") for one, head in heads)
    return use.word_class == "adverb" and following > len(seen) / 4


def _is_said_of_things(seen: Sequence[Occurrence], share: float) -> bool:
    active = [one for one in seen if one.subject is not None and not one.tree.children(one.at, "auxpass")]
    things = sum(not is_person(one.tree, one.subject) for one in active if one.subject is not None)
    return len(active) > 2 and things > share * len(active)


def _head(phrase: str) -> str:
    """The last word before any preposition."""
    return re.split(" (?:of|for|at|about|to) ", phrase)[0].split()[-1]


def _article(word: str) -> str:
    return "an" if re.match("(?!uni[^mn]|us[ae]|eu|one)[aeiou]", word) else "a"
