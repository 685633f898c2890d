"""Patterns for the English contractions that corpora write in different ways. Both Python and Arrow can read them."""

from deoexplore.language.folding import APOSTROPHE_MARKS

NEGATED = "do|does|did|is|are|was|were|ai|has|have|had|ca|could|wo|would|sha|should|might|must|need|ought|dare"
"""What can stand before *n't*."""

_MARK = f"[{APOSTROPHE_MARKS}]"
_SHORT_VERB = f"{_MARK}(?:s|d|ll|ve)"
CLITIC = f"(?i)n{_MARK}t|{_SHORT_VERB}"
JOINED = f"(?i)^(?:[a-z]+n{_MARK}t(?:{_SHORT_VERB})?|(?:no-?|any|every)(?:body|one|thing){_SHORT_VERB})$"
"""Matches a token that hides a negation, a quantifier or an NPI, as *don't* and *anyone's* do."""
