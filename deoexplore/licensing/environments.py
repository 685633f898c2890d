"""The environments in which an NPI token can stand, and their grouping by strength."""

from deoexplore.errors import DeoError

NEGATION = "negation"
NEGATIVE = "negative"
WEAK = "weak"
LEXICAL = "lexical"
CONDITIONAL = "conditional"
QUESTION = "question"
COMPARATIVE = "comparative"
SUPERLATIVE = "superlative"
UNIVERSAL = "universal"
FREE_CHOICE = "free-choice"
NOT_NPI = "not-npi"

LICENSED = (NEGATION, NEGATIVE, WEAK, LEXICAL, CONDITIONAL, QUESTION, COMPARATIVE, SUPERLATIVE, UNIVERSAL)
UNLICENSED = (FREE_CHOICE, NOT_NPI)
ENVIRONMENTS = LICENSED + UNLICENSED
"""Every environment, in the order in which tables show them."""

CODES = {environment: code for code, environment in enumerate(ENVIRONMENTS)}
"""The number that stands for each environment in arrays."""
NONE = -1
"""The number that stands for no environment."""

TITLES = {FREE_CHOICE: "free choice", NOT_NPI: "not an NPI"}
"""What pages and figures call the environments whose codes are not plain words."""

DESCRIPTIONS = {
    NEGATION: "sentence negation: not, nor, neither",
    NEGATIVE: "a negative quantifier or adverb, or without",
    WEAK: "few, hardly, rarely, at most, only",
    LEXICAL: "any other word that reverses entailment: deny, absence, against, before, too",
    CONDITIONAL: "if, unless, whenever, or an inverted auxiliary",
    QUESTION: "a direct or embedded question",
    COMPARATIVE: "than, as, or a word such as exceed",
    SUPERLATIVE: "a superlative, first, last or the only",
    UNIVERSAL: "the restrictor of every, all or the like",
    FREE_CHOICE: "no licenser: ready to meet any challenge",
    NOT_NPI: "another use of the word: for ever, at all times",
}

STRENGTHS = {
    NEGATION: "anti-morphic",
    NEGATIVE: "anti-additive",
    WEAK: "merely downward",
    LEXICAL: "merely downward",
    CONDITIONAL: "other",
    QUESTION: "other",
    COMPARATIVE: "other",
    SUPERLATIVE: "other",
    UNIVERSAL: "other",
    FREE_CHOICE: "unlicensed",
    NOT_NPI: "unlicensed",
}
"""Each environment's place in Zwarts's hierarchy of negation. Strong NPIs keep to the first two places."""


def checked_environment(name: str) -> str:
    """The environment that a user has named, in any case."""
    environment = str(name).strip().lower()
    if environment not in ENVIRONMENTS:
        raise DeoError(f"There is no environment called “{name}”. Choose from: {', '.join(ENVIRONMENTS)}.")
    return environment
