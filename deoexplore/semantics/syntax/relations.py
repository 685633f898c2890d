"""One name for each dependency relation, whether it comes from spaCy or from Universal Dependencies 1 or 2."""

_SAME = {
    "nsubjpass": "nsubj",
    "csubjpass": "csubj",
    "dobj": "obj",
    "dative": "iobj",
    "attr": "pred",
    "acomp": "pred",
    "oprd": "pred",
    "agent": "prep",
    "neg": "advmod",
    "mwe": "fixed",
    "intj": "discourse",
    "rcmod": "relcl",
    "acl:relcl": "relcl",
    "aux:pass": "auxpass",
    "cc:preconj": "preconj",
    "compound:prt": "prt",
    "det:predet": "predet",
    "nmod:poss": "poss",
    "nmod:npmod": "npadvmod",
    "nmod:tmod": "npadvmod",
    "obl:npmod": "npadvmod",
    "obl:tmod": "npadvmod",
    "obl:unmarked": "npadvmod",
}


def standard_relation(label: str) -> str:
    """The name by which the rest of the package knows a relation. Other subtypes are dropped.

    >>> [standard_relation(label) for label in ("dobj", "obj", "nsubj:pass", "ROOT")]
    ['obj', 'obj', 'nsubj', 'root']
    """
    label = label.lower()
    return _SAME.get(label, label.partition(":")[0])
