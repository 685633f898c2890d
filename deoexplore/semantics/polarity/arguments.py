"""An operator's arguments in a tree: its restrictor, body and complement. Each is a set of positions.

In *no dog barks* the restrictor is *dog* and the body is *barks*. In *without singing* the complement is *singing*.
"""

from collections.abc import Callable

from deoexplore.semantics.syntax.tree import ROOT, SUBJECTS, Tree

NEGATIVES = {"no", "none", "nobody", "nothing", "noone", "no-one", "few", "never", "not", "n't"}
_BEFORE_A_NOUN = {"det", "predet", "amod", "nummod", "quantmod", "advmod", "preconj", "compound", "fixed"}
_NOUN_ROLES = {"nsubj", "obj", "iobj", "pobj", "poss", "npadvmod", "appos"}
_NEEDED = {"obj", "iobj", "pobj", "pred", "xcomp", "ccomp", *SUBJECTS}
_SEPARATE = {"because", "although", "though", "whereas", "while", "if", "unless", "whenever", "so", "despite"}
"""The clause that one of these opens is outside the scope of an operator before it: *he left because…*."""
_PRONOUNS = {"i", "he", "she", "we", "they", "it", "you", "there"}
_EXCEPTIVES = {"but", "except", "save"}
_REACH = 40
"""How far after its quantifier an exception may be."""


def top(tree: Tree, span: range) -> int:
    """The word of an operator from which its others hang."""
    return next((at for at in reversed(span) if tree.heads[at] not in span), span.start)


def noun_of(tree: Tree, span: range) -> int | None:
    """The head of the operator's noun phrase, which is the operator itself in *none of them*. An adverb has none."""
    word = top(tree, span)
    has_determiner = False
    while tree.relations[word] in _BEFORE_A_NOUN and tree.heads[word] > word:
        has_determiner = tree.relations[word] in ("det", "predet")
        word = tree.heads[word]
    is_nominal = tree.classes[word] in ("NOUN", "PROPN", "PRON", "NUM") and tree.relations[word] != "advmod"
    has_role = tree.relations[word] in _NOUN_ROLES and not tree.is_verb(word)
    return word if is_nominal or has_role or has_determiner else None


def restrictor(tree: Tree, span: range, noun: int) -> set[int]:
    """A determiner's noun with its modifiers, and the conjuncts that share the determiner."""

    def is_left_out(child: int) -> bool:
        has_own_determiner = tree.children(child, "det", "poss", "nummod") or tree.classes[child] in ("PRON", "PROPN")
        return tree.relations[child] == "conj" and (bool(has_own_determiner) or conjunction(tree, child) == "but")

    return phrase(tree, noun, after=span[-1], is_left_out=is_left_out)


def quantifier_body(tree: Tree, span: range, noun: int) -> set[int]:
    """What is said of a noun phrase: its verb, and what follows the verb."""
    argument = noun
    while (head := tree.heads[argument]) != ROOT and _passes_scope_up(tree, argument):
        if tree.relations[argument] == "conj" and _is_negative(tree, head):
            return set()  # In "no money and no friends", the verb is reversed once.
        argument = head
    if head == ROOT or tree.relations[argument] in ("pobj", "dep", "parataxis") or not _is_predicate(tree, head):
        return set()
    is_before = argument < head

    def is_left_out(child: int) -> bool:
        is_joined = tree.relations[child] == "conj"
        return is_joined and (not is_before or _has_subject(tree, child))

    start = span[-1] if is_before else head - 1
    return phrase(tree, head, start, is_left_out, keeps_but=is_before) - tree.below(noun)


def adverb_body(tree: Tree, span: range) -> set[int]:
    """What follows a negation or another adverb in its clause. In *she sings rarely*, it is the verb."""
    word = top(tree, span)
    head = tree.heads[word]
    if head == ROOT:
        return phrase(tree, word, span[-1])
    if tree.relations[word] == "pobj" or (head < word and tree.classes[head] in ("ADP", "ADV", "SCONJ")):
        head = next((at for at in tree.above(head) if tree.is_verb(at)), head)
    elif head > word and tree.classes[head] in ("ADV", "PART") and tree.heads[head] != ROOT:
        head = tree.heads[head]  # Hardly ever.
    is_late = head < word and tree.classes[head] == "VERB" and tree.lemmas[head] not in ("be", "have", "do")
    start = head - 1 if is_late and tree.forms[word] not in ("not", "n't") else span[-1]
    return phrase(tree, head, start, lambda child: _is_beyond_negation(tree, child))


def conjunct(tree: Tree, span: range) -> set[int]:
    """After *neither* or *nor*: the conjunct and, if it is a noun phrase, what is said of it."""
    head = tree.heads[span.start]
    if head < span.start:
        return adverb_body(tree, span)
    is_first = tree.relations[head] != "conj"
    said = quantifier_body(tree, span, head) if is_first and not tree.is_verb(head) else set()
    return said | phrase(tree, head, span[-1], lambda child: tree.relations[child] == "conj" and not is_first)


def opened_by(tree: Tree, word: int) -> set[int]:
    """What a preposition, a conjunction or the *to* of an infinitive introduces."""
    head = tree.heads[word]
    if tree.relations[word] == "fixed" and head < word:
        return opened_by(tree, head) - {word}
    opens_clause = head > word and tree.relations[word] in ("mark", "aux", "advmod")
    return phrase(tree, head if opens_clause else word, after=word)


def exception(tree: Tree, noun: int) -> set[int]:
    """The exception to a quantifier: *no one **but John** sang*, *nobody sang **except John***."""
    found: set[int] = set()
    for at in range(noun + 1, min(noun + _REACH, len(tree))):
        if tree.forms[at] == "except" or (tree.forms[at] in _EXCEPTIVES and at == noun + 1):
            excepted = tree.heads[at] if tree.relations[at] == "cc" else at
            is_clause = tree.is_verb(excepted) and tree.relations[at] == "cc"
            if not is_clause and set(tree.above(excepted)) & set(tree.above(noun)):
                found |= {word for word in tree.below(excepted) if word >= at}
    return found


def phrase(
    tree: Tree,
    head: int,
    after: int = -1,
    is_left_out: Callable[[int], bool] = lambda child: False,
    *,
    keeps_clauses: bool = False,
    keeps_but: bool = False,
) -> set[int]:
    """The words under a head that follow a position, less asides and clauses that stand apart.

    Args:
        is_left_out: Which of the head's own dependents to leave out, besides.
        keeps_clauses: Whether clauses after *because*, *but* and the like stay. They always do in an embedded clause.
        keeps_but: Whether the head's own conjuncts after *but* stay.
    """
    found = [(head, keeps_clauses)]
    for parent, is_embedded in found:
        for child in tree.children(parent):
            if child > after:
                is_kept = is_embedded or (keeps_but and parent == head and tree.relations[child] == "conj")
                if _is_aside(tree, child) or (parent == head and is_left_out(child)):
                    continue
                if not is_kept and _stands_apart(tree, child):
                    continue
            found.append((child, is_embedded or tree.relations[child] in ("ccomp", "relcl")))
    words = {at for at, _ in found if at > after}
    commas = (at for at in range(min(words, default=0), max(words, default=0)) if tree.forms[at] == ",")
    stop = next((at for at in commas if _opens_new_clause(tree, at) or _is_left_open(tree, at, words)), len(tree))
    return {at for at in words if at < stop}


def conjunction(tree: Tree, at: int) -> str:
    """The word that joins a conjunct. In *a, b or c* that is *or* for both."""
    later = [word for word in tree.children(tree.heads[at], "conj") if word >= at] + tree.children(at, "conj")
    return next((tree.forms[word] for each in later for word in tree.children(each, "cc") if word < each), "")


def _opens_new_clause(tree: Tree, comma: int) -> bool:
    """Parsers often misplace a clause after a comma, so no scope runs past the plain signs of one."""
    first, second = tree.form(comma + 1), tree.form(comma + 2)
    if first in ("and", "or", "for"):
        return second in _PRONOUNS or (first == "and" and second in ("yet", "so", "then", "when", "if", "now", "as"))
    is_comment = "," in tree.forms[comma + 2 : comma + 5]  # No dog, I think, barks.
    return first in ("but", "so", '"', "”", "''") or (first in _PRONOUNS and not is_comment)


def _is_left_open(tree: Tree, comma: int, words: set[int]) -> bool:
    """Whether what a comma sets off has no comma at its end, so that the scope cannot really go on after it."""
    resumed = min(at for at in words if at > comma)
    return resumed > comma + 2 and "," not in (tree.forms[resumed], tree.forms[resumed - 1])


def _is_aside(tree: Tree, child: int) -> bool:
    """Whether a dependent is a comment, or is set off by a comma. What follows an aside is not set off."""
    relation, head = tree.relations[child], tree.heads[child]
    if relation in ("parataxis", "discourse"):
        return True
    if relation == "conj" and child > head:
        return _starts_afresh(tree, child)
    if relation in _NEEDED or relation in ("conj", "punct", "cc", "aux", "auxpass", "mark"):
        return False
    if child < head and (not tree.is_verb(head) or tree.first(child) == tree.first(head)):
        return False  # No dark, eager eyes.
    comma = tree.first(child) - 1
    if tree.form(comma) != "," or (relation == "acl" and tree.form(comma + 1) in ("that", "how", "what", "why")):
        return False
    closes_aside = "," in tree.forms[max(comma - 4, head, 0) : comma]
    return not (closes_aside and relation == "prep")


def _starts_afresh(tree: Tree, conjunct: int) -> bool:
    """Whether a conjunct follows a comma and *and* or *but*, and ends no list."""
    first = tree.first(conjunct)
    if tree.form(first - 2) != "," or tree.form(first - 1) not in ("and", "but", "yet", "so"):
        return False
    if tree.forms[first] == "that":
        return False
    head = tree.heads[conjunct]
    is_second = tree.relations[head] != "conj" and tree.children(head, "conj")[0] == conjunct
    return is_second or _has_subject(tree, conjunct)


def _stands_apart(tree: Tree, child: int) -> bool:
    if tree.relations[child] == "conj":
        is_contrast = conjunction(tree, child) in ("but", "yet", "so", "for", "nor")
        return is_contrast or tree.form(tree.first(child)) == "not"
    return tree.relations[child] in ("advcl", "prep") and tree.forms[tree.first(child)] in _SEPARATE


def _is_beyond_negation(tree: Tree, child: int) -> bool:
    """A conjunct shares a negation after *or*, or if it shares the auxiliary: *she did not stay and sing*."""
    if tree.relations[child] != "conj":
        return False
    head = tree.heads[child]
    if _has_subject(tree, child) or tree.children(child, "aux", "auxpass") or _is_negative(tree, child):
        return True
    if not tree.is_verb(head) or not tree.is_verb(child) or conjunction(tree, child) == "or":
        return False
    return not tree.children(head, "aux", "auxpass") or tree.tags[child] != tree.tags[head]


def _passes_scope_up(tree: Tree, at: int) -> bool:
    """Whether a quantifier in this phrase reaches beyond it. In *a man with no money sang*, it does not."""
    relation, head = tree.relations[at], tree.heads[at]
    if relation == "pobj":
        is_fronted = tree.heads[head] > head and tree.classes[min(max(tree.below(at)) + 1, len(tree) - 1)] == "AUX"
        is_circumstance = tree.forms[head] in ("with", "for") or tree.forms[at] in ("time", "avail")
        is_person = tree.classes[at] == "PRON" or tree.forms[at] in ("one", "nobody", "nothing")
        return not tree.is_verb(at) and (is_fronted or is_person or not is_circumstance)
    if relation == "prep":
        is_in_predicate = tree.relations[head] in ("obj", "pred")
        return is_in_predicate and (tree.classes[head] == "ADJ" or tree.forms[at] == "to")
    if relation == "pred":
        return False
    return relation in ("conj", "poss", "appos") and not tree.is_verb(head)


def _is_predicate(tree: Tree, at: int) -> bool:
    return tree.is_verb(at) or bool(tree.children(at, *SUBJECTS, "obj", "aux"))


def _has_subject(tree: Tree, at: int) -> bool:
    return bool(tree.children(at, *SUBJECTS))


def _is_negative(tree: Tree, at: int) -> bool:
    return any(tree.forms[word] in NEGATIVES for word in (at, *tree.children(at, "det", "advmod", "amod")))
