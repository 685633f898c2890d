import io
import json

from click.testing import CliRunner

from deoexplore.cli import cli as main
from deoexplore.corpus import batches
from deoexplore.corpus.concordance import concordance
from deoexplore.corpus.documents import Sentence
from deoexplore.corpus.sources import Piped, Source
from deoexplore.lexicon.tagger.model import Tagger
from deoexplore.semantics.polarity import marking
from deoexplore.semantics.polarity.lines import with_scope

TEXT = "Dogs bark. She didn't deny singing."


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_json_lines(cli, tmp_path):
    (tmp_path / "story.txt").write_text(TEXT)
    first, second = records(cli("mark", tmp_path / "story.txt", "--no-parse"))
    assert (first["operators"], first["polarity"]) == ([], ["up"] * 3)
    assert "story" in second.pop("document")
    assert second == {
        "sentence": 2,
        "text": "She didn't deny singing.",
        "tokens": ["She", "did", "n't", "deny", "singing", "."],
        "polarity": ["up", "up", "up", "down", "up", "up"],
        "operators": [
            {"word": "n't", "source": "well-known", "tokens": [2], "scope": [3, 4], "blocks": []},
            {"word": "deny", "source": "gold", "tokens": [3], "scope": [4], "blocks": []},
        ],
        "ambiguities": [],
        "basis": "clauses",
    }


def test_standard_input_and_the_choice_of_operators(workspace):
    arguments = ["mark", "--no-parse", "--to", "arrows", "--operators", "well-known"]
    result = CliRunner().invoke(main, arguments, input=TEXT.encode("utf-16"), catch_exceptions=False)
    assert result.stdout == "Dogs↑ bark↑.\nShe↑ did↑n't deny↓ singing↓.\n"


def test_an_ambiguity_is_named(cli):
    [record] = records(cli("mark", "--text", "Every dog did not bark.", "--no-parse"))
    assert record["ambiguities"] == [{"reason": "scope of negation", "tokens": [1]}]


def test_standard_input_is_marked_before_it_ends(workspace, monkeypatch):
    given = io.BytesIO(b"No dog barks in the night.\n\n" * 400_000)
    monkeypatch.setattr(batches, "BATCH_BYTES", 10_000)
    monkeypatch.setattr(marking, "_BATCH", 5)
    monkeypatch.setattr(marking, "cpu_count", lambda: 1)
    first = next(workspace.marker(parse=False).documents(Source(Piped("stdin", given)).documents()))
    assert first.text == "No dog barks in the night."
    assert given.tell() < len(given.getvalue())


def test_conllu_keeps_a_tree_and_can_be_read_again(cli, tmp_path):
    rows = ["1 No no DET _ _ 2 det _ _", "2 dog dog NOUN _ _ 3 nsubj _ _", "3 barks bark VERB _ _ 0 root _ _"]
    path = tmp_path / "tree.conllu"
    path.write_text("\n".join(row.replace(" ", "\t") for row in rows) + "\n\n")
    written = cli("mark", path, "--to", "conllu", "--no-parse").stdout
    cells = [line.split("\t") for line in written.splitlines() if line[:1].isdigit()]
    assert [[row[n] for n in (0, 1, 2, 6, 7)] for row in cells] == [
        [r.split()[n] for n in (0, 1, 2, 6, 7)] for r in rows
    ]
    assert [row[9] for row in cells] == ["Operator=1|Polarity=up", "Polarity=down|Scope=1", "Polarity=down|Scope=1"]
    path.write_text(written)
    [again] = records(cli("mark", path, "--no-parse"))
    assert (again["polarity"], again["basis"]) == (["up", "down", "down"], "dependencies")


def test_mistakes_get_a_message(cli, tmp_path):
    (tmp_path / "empty.txt").write_text("")
    assert "missing.txt" in cli.fails("mark", tmp_path / "missing.txt")
    assert "empty" in cli.fails("mark", tmp_path / "empty.txt", "--no-parse")
    assert "not both" in cli.fails("mark", tmp_path / "empty.txt", "--text", "No.")


def test_a_label_on_a_supertag_holds_where_a_model_finds_that_tag(cli, workspace, make_corpus):
    verb = Sentence(["they", "spare", "him", "blame"], tags=["pro", "V_np", "pro", "n"])
    adjective = Sentence(["wheels", "are", "spare", "today"], tags=["n", "be", "aj", "adv"])
    text = "They spare him blame. Wheels are spare today."
    arguments = "mark", "--text", text, "--to", "arrows", "--no-parse"
    workspace.labels.add("spare", "deo", "A", frame="[V_np]")
    untagged = cli(*arguments)
    assert "↓" not in untagged.stdout
    assert "No model of the workspace has [v_np]" in untagged.stderr

    workspace.taggers.add("toy", Tagger.train([verb, adjective] * 10))
    workspace.taggers.add("newer", Tagger.train([adjective]))
    assert cli(*arguments).stdout == "They↑ spare him↓ blame↓.\nWheels↑ are↑ spare↑ today↑.\n"
    assert scopes(workspace, make_corpus(text), "spare") == ["him blame", ""]

    workspace.labels.add("spare", "deo", "A")
    workspace.labels.add("spare", "non-deo", "A", frame="[V_np]")
    assert cli(*arguments).stdout == "They↑ spare↑ him↑ blame↑.\nWheels↓ are↑ spare today↑.\n"


def scopes(workspace, corpus, word):
    lines = with_scope(concordance(corpus, word), workspace.labels.gold(corpus.language.code), workspace.taggers)
    return corpus.text(*lines.marks["scope"]).tolist()


def test_concordance_lines_show_scope(workspace, make_corpus):
    corpus = make_corpus(
        "We rule out any war, and they agree. The rule of law holds. They rule it out today.",
        "Smoking is prohibited. They shun big dogs; cats purr.",
    )
    assert scopes(workspace, corpus, "rule") == ["any war", "", "it"]
    assert scopes(workspace, corpus, "prohibited") == ["Smoking"]
    assert scopes(workspace, corpus, "shun") == ["big dogs"]
    workspace.labels.add("shun", "non-deo", "A")
    assert scopes(workspace, corpus, "shun") == [""]


def test_concordance_lines_use_the_trees_of_a_corpus(workspace, make_corpus):
    words, relations = ["he", "left", "without", "money", "in", "banks"], ["nsubj", "root", *["case", "obl"] * 2]
    corpus = make_corpus([Sentence(words, heads=[2, 0, 4, 2, 6, 2], relations=relations), Sentence(words)])
    assert scopes(workspace, corpus, "without") == ["money", "money in banks"]


def test_lines_in_other_languages_are_left_alone(workspace, make_corpus):
    lines = concordance(make_corpus("Er ging ohne Geld.", language="de"), "ohne")
    assert with_scope(lines, workspace.labels.gold("de")) is lines
