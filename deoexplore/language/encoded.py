"""The languages that can be ranked with no NPIs, since the multilingual encoder knows their words."""

LANGUAGES = frozenset(
    """ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms my nb nl no pl pt
    ro ru sk sl sq sr sv th tr uk ur vi zh""".split()  # noqa: SIM905
)
"""The languages that the model's makers trained it on, and `no`, which stands for `nb`."""


def is_known_to_encoder(code: str) -> bool:
    """A variety, such as `pt-br`, is known if its base language is."""
    return code.partition("-")[0] in LANGUAGES
