import numpy as np
import pytest

from deoexplore import DeoError
from deoexplore.knowledge import store
from deoexplore.knowledge.vectors import Vectors


class Speller:
    """An encoder that gives each word its length and first letter, and remembers what it was asked."""

    def __init__(self):
        self.asked = []

    def encode(self, words):
        self.asked += words
        return np.array([[len(word), ord(word[0])] for word in words], float)


def cosines(rows):
    rows = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    return rows[1:] @ rows[0]


def test_a_word_is_encoded_once_even_if_the_work_is_cancelled(tmp_path, monkeypatch):
    def cancel_midway(step, done):
        if done:
            raise KeyboardInterrupt

    monkeypatch.setattr(store, "STEP", 2)
    encoder, path = Speller(), tmp_path / "vectors" / "speller.arrow"
    with pytest.raises(KeyboardInterrupt):
        Vectors(encoder, path).of(["a", "bb", "ccc"], cancel_midway)
    assert Vectors(encoder, path).of(["ccc", "a", "ccc"]).tolist() == [[3, 99], [1, 97], [3, 99]]
    assert Vectors(encoder, path).of(["bb", "ccc"]).tolist() == [[2, 98], [3, 99]]
    assert encoder.asked == ["a", "bb", "ccc"]


def test_a_damaged_or_unwritable_store_costs_only_time(tmp_path):
    (tmp_path / "speller.arrow").write_text("cut short")
    for path in (tmp_path / "speller.arrow", tmp_path / "speller.arrow" / "inside a file"):
        assert Vectors(Speller(), path).of(["a"]).tolist() == [[1, 97]]


def test_a_vector_does_not_depend_on_the_words_beside_it(workspace, real_knowledge):
    alone = workspace.resources.vectors().of(["refuse"])
    for file in (workspace.resources.folder / "vectors").iterdir():
        file.unlink()
    together = workspace.resources.vectors().of(["refuse", "deny", "table", "a" * 500])
    assert (together[0] == alone[0]).all()
    deny, table, _ = cosines(together)
    assert deny > 2 * table


def test_the_multilingual_encoder_agrees_with_transformers(workspace, real_knowledge):
    """The expected cosines are those of `transformers.BertModel`, version 5.27, with the same files."""
    if not workspace.resources.has("multilingual"):
        pytest.skip("needs the multilingual encoder")
    rows = workspace.resources.vectors("multilingual").of(["refuse", "deny", "table", "verweigern"])
    assert cosines(rows) == pytest.approx([0.7377, 0.2630, 0.9107], abs=0.002)


def test_files_that_are_no_encoder_are_refused(workspace, tmp_path):
    for name in ("model_quantized.onnx", "model.safetensors", "tokenizer.json"):
        (tmp_path / name).write_text("<html>Not found</html>")
    for name in ("encoder", "multilingual"):
        with pytest.raises(DeoError, match="not a sound file"):
            workspace.resources.add(name, tmp_path)
        assert not workspace.resources.has(name)
