"""Where TEI offers several readings of a passage, one is the text: the editor's, or else the first."""

from deoexplore.corpus.readers.common import names
from deoexplore.corpus.readers.markup import Element, local

_PREFERRED = names("lem corr reg expan ex")
_AS_FOUND = names("sic orig abbr am")
_IN_APPARATUS = names("lem rdg")


def choose_readings(root: Element) -> None:
    """Leave one reading in each `choice` and `app`, and take out of a `subst` the white space that only lays it out."""
    for element in list(root.iter("{*}choice", "{*}app", "{*}subst", "{*}am")):
        name, parent = local(element.tag), element.getparent()
        if name == "choice" and len(element):
            _keep_only(element, min(element, key=_preference))
        elif name == "app":
            readings = [inner for inner in element.iter("*") if local(inner.tag) in _IN_APPARATUS]
            own = [reading for reading in readings if next(reading.iterancestors("{*}app")) is element]
            repeats_the_text = "from" in element.attrib or (parent is not None and local(parent.tag) == "listapp")
            if own:
                _keep_only(element, None if repeats_the_text else min(own, key=_preference))
        elif name == "subst":
            element.text = (element.text or "").strip()
            for child in element:
                child.tail = (child.tail or "").strip()
        elif name == "am" and parent is not None and local(parent.tag) == "expan":
            element.clear(keep_tail=True)


def _preference(reading: Element) -> int:
    name = local(reading.tag)
    return 0 if name in _PREFERRED else 2 if name in _AS_FOUND else 1


def _keep_only(element: Element, reading: Element | None) -> None:
    element.text = None
    element[:] = [] if reading is None else [reading]
    if reading is not None:
        reading.tail = None
        reading.tag = "seg" if local(reading.tag) == "rdg" else reading.tag
