"""The resources that the product can use: what each is, and where it is published."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from deoexplore.knowledge import catvar, encoder, multilingual, wordnet
from deoexplore.knowledge.fetching import Download


@dataclass(frozen=True)
class Resource:
    """A set of files, how to read them, and where to get them."""

    title: str
    """Its name within a sentence."""
    edition: str
    files: tuple[str, ...]
    reader: Callable[[Path], Any]
    licence: str
    downloads: tuple[Download, ...]
    """Its files, or one archive that holds them."""
    spare: tuple[Download, ...] = ()
    """The same from another publisher, for when the first does not have it."""

    @property
    def origin(self) -> str:
        """What would be fetched and from where, such as "WordNet 3.0, 6 MB, from deb.debian.org"."""
        return self.origin_of(self.downloads)

    def origin_of(self, downloads: tuple[Download, ...]) -> str:
        megabytes = sum(file.size for file in downloads) / 1e6
        return f"{self.edition}, {megabytes:.0f} MB, from {downloads[0].host}"


_ENCODER = "https://huggingface.co/Xenova/all-MiniLM-L6-v2/resolve/751bff37182d3f1213fa05d7196b954e230abad9"
_MULTILINGUAL = (
    "https://huggingface.co/sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    "/resolve/e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
)
_CATVAR = "https://raw.githubusercontent.com/nizarhabash1/catvar/849925e11458ee59c77175759a21d023698d2255"

RESOURCES = {
    "wordnet": Resource(
        title="WordNet",
        edition="WordNet 3.0",
        files=wordnet.FILES,
        reader=wordnet.WordNet,
        licence="WordNet 3.0 licence, Princeton University",
        # Debian's build is the one that the benchmarks use. Debian removes a package when its release is archived.
        downloads=(
            Download(
                "https://deb.debian.org/debian/pool/main/w/wordnet/wordnet-base_3.0-37_all.deb",
                6_467_132,
                "61060d960f9ada8fa120872312eccd3ecebfbab8c4579e4f5a74e1cf67620752",
            ),
        ),
        spare=(
            Download(
                "https://wordnetcode.princeton.edu/3.0/WNdb-3.0.tar.gz",
                10_518_425,
                "658b1ba191f5f98c2e9bae3e25c186013158f30ef779f191d2a44e5d25046dc8",
            ),
        ),
    ),
    "catvar": Resource(
        title="CatVar",
        edition="CatVar 2.1",
        files=(catvar.FILE,),
        reader=catvar.CatVar,
        licence="Open Software License 1.1, University of Maryland",
        downloads=(
            Download(
                f"{_CATVAR}/{catvar.FILE}",
                1_158_210,
                "1408eb72ab1b57a6a11dde1bcfdef167e9735886ebe1fecfef65dae4d857caa9",
            ),
        ),
    ),
    "encoder": Resource(
        title="the word encoder",
        edition="all-MiniLM-L6-v2",
        files=encoder.FILES,
        reader=encoder.Encoder,
        licence="Apache License 2.0, Sentence Transformers",
        downloads=(
            Download(
                f"{_ENCODER}/onnx/{encoder.MODEL}",
                22_972_370,
                "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
            ),
            Download(
                f"{_ENCODER}/{encoder.TOKENISER}",
                711_661,
                "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
            ),
        ),
    ),
    "multilingual": Resource(
        title="the multilingual encoder",
        edition="paraphrase-multilingual-MiniLM-L12-v2",
        files=multilingual.FILES,
        reader=multilingual.MultilingualEncoder,
        licence="Apache License 2.0, Sentence Transformers",
        downloads=(
            Download(
                f"{_MULTILINGUAL}/{multilingual.MODEL}",
                470_641_600,
                "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
            ),
            Download(
                f"{_MULTILINGUAL}/{encoder.TOKENISER}",
                9_081_518,
                "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
            ),
        ),
    ),
}


def is_installed(name: str) -> bool:
    """Whether the packages that read a resource are there. Only the multilingual encoder needs an extra."""
    return name != "multilingual" or find_spec("safetensors") is not None
