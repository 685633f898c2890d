"""Formats that bring their own tokens: CoNLL-U, vertical text, trees and tagged text."""

import conllu
import pytest

from deoexplore.corpus.readers import common
from deoexplore.errors import InputError
from deoexplore.io import unpacking


def tabbed(text):
    return "".join(
        (line if line.startswith(("#", "<")) else line.replace(" ", "\t")) + "\n" for line in text.split("\n")
    )


CONLLU = tabbed("""# newdoc id = first
# meta::dateCreated = 2019-03-01
# text = Pas du tout.
1 Pas pas ADV _ _ 0 root _ _
2-3 du _ _ _ _ _ _ _ _
2 de de ADP _ _ 4 case _ _
3 le le DET _ _ 4 det _ _
4 tout tout NOUN _ _ 1 obl _ SpaceAfter=No
4.1 est être AUX _ _ _ _ 1:cop _
5 . . PUNCT _ _ 1 punct _ _

# newdoc id = second
1-2 Don't _ _ _ _ _ _ _ SpaceAfter=No
1 Do do AUX VB _ 0 root _ _
2 n't not PART RB _ 1 advmod _ _
3 ! _ PUNCT . _ 1 punct _ _
""")


def test_conllu_agrees_with_the_conllu_package(read):
    ours = [sentence for document in read("treebank.txt", CONLLU) for sentence in document.content]
    for sentence, parsed in zip(ours, conllu.parse(CONLLU), strict=True):
        words = [word for word in parsed if isinstance(word["id"], int)]
        assert list(zip(sentence.words, sentence.tags, sentence.heads, sentence.relations, strict=True)) == [
            (word["form"], word["xpos"] or word["upos"], word["head"], word["deprel"]) for word in words
        ]


def test_conllu_keeps_documents_lemmas_and_spacing(read):
    first, second = read("a.conllu", CONLLU)
    assert (first.name, first.metadata["year"], second.name, second.metadata) == ("first", "2019", "second", {})
    assert first.content[0].spaces == [True, True, True, False, True]
    assert (second.content[0].lemmas, second.content[0].spaces) == (["do", "not", ""], [False, False, True])


def test_conllu_plus_names_its_columns(read):
    [document] = read("a.conllup", tabbed("# global.columns = ID UPOS FORM\n1 ADV Never\n2 ADV again"))
    assert (document.content[0].words, document.content[0].tags) == (["Never", "again"], ["ADV", "ADV"])


@pytest.mark.parametrize(
    ("rows", "header"),
    [
        ("Dogs NNS dog\nbarked VBD bark\nat IN at\nR&amp;D NP <unknown>", ""),
        ("Dogs dog NNS\nbarked bark VBD\nat at IN\nR&amp;D _ NP", ""),
        ("Dogs NNS dog-n dogs\nbarked VBD bark-v barked\nat IN at-i at\nR&amp;D NP -x r&amp;d", ""),
        ("1 Dogs dog NNS\n2 barked bark VBD\n3 at at IN\n4 R&amp;D _ NP", ""),
        (
            "Dogs x NNS dog\nbarked x VBD bark\nat x IN at\nR&amp;D x NP _",
            "<!-- #vrt positional-attributes: word a pos lemma -->\n",
        ),
    ],
    ids=["TreeTagger", "lemma first", "Sketch Engine", "numbered", "declared"],
)
def test_vertical_columns_are_found_in_any_order(read, rows, header):
    rows = "\n".join([rows, *[rows.rpartition("\n")[0]] * 4])
    [document] = read("a.xml", header + tabbed(f'<text id="t" note="a > any">\n<s>\n{rows}\n</s>\n</text>'))
    [sentence] = document.content
    assert list(sentence.words[:4]) == ["Dogs", "barked", "at", "R&D"]
    assert (list(sentence.tags[:3]), list(sentence.lemmas[:4])) == (["NNS", "VBD", "IN"], ["dog", "bark", "at", ""])
    assert (document.name, document.metadata) == ("t", {"note": "a > any"})


def test_vertical_documents_glue_and_dependencies(read):
    sentence = "<s>\nDogs dog NNS 1 2 nsubj\nbark bark VBP 2 0 root\n<g/>\n. . SENT 3 2 punct\n</s>"
    first, second = read("a", tabbed(f'<doc year="2001">\n{sentence}\n</doc>\n<doc id="b">\n{sentence}\n</doc>'))
    assert (first.metadata, second.name) == ({"year": "2001"}, "b")
    assert (first.content[0].heads, first.content[0].spaces) == ([2, 0, 2], [True, False, True])


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", tabbed("No DT\nway NN\n. SENT\nNever RB\n! SENT")),
        ("a.txt", "<s>\nNo\nway\n.\n</s>\n<s>\nNever\n!\n</s>\n"),
        ("a.conll", "-DOCSTART- -X- O\n\nNo DT O\nway NN O\n. . O\n\nNever RB O\n! . O\n"),
        ("wsj", "*x* Banner *x*\n( (S (NP-SBJ (-NONE- *T*-1)) (DT No) (NN\n way) (. .)) )\n((S (RB Never) (. !)))"),
        ("w7_001.000", "(S1 (S (NP#1000 (DT No) (NN way)) (. .)))(S1 (S (RB Never) (-NONE- 0) (. !)))"),
        ("a.psd", "( (IP (D No) (N way) (NP *con*) (. .)) (ID A,1.2))\n( (CODE <P_2>))\n( (IP (ADV Never) (. !)))"),
        ("a.mrg", "(S (NP No way) .)\n(S Never !)"),
        ("ca01", "\n\n\tNo/at way/nn-tl ./. \n\n\tNever/rb !/. \n"),
        ("a.txt", "<s>\nNo_AT0 way_NN1 ._PUN\n</s>\n<s>\nNever_AV0 !_PUN\n</s>"),
        ("a.txt", "No_DT_no way_NN_way ._SENT_.\nNever_RB_never !_SENT_!"),
        ("a.pos", "======\n\n[ No/DT ]\n\n[ way/NN ]\n./. \n======\n\nNever/RB \n!/. \n"),
        ("a.txt", "No/DT\nway/NN ./. Never/RB\n!/."),
        ("a.txt", "Our corpus\n\nNo/DT way/NN ./.\n# the second\nNever/RB !/."),
        ("lob", "A01   2 ^ No_ATI way_NN ._.\nA01   3 ^ Never_RB !_!"),
        ("a.txt", '<text id="a">\n<s>No_AT0 way_NN1 ._PUN</s>\n<s>Never_AV0 !_PUN</s></text>'),
        ("a.txt", "No DT B-NP\nway NN I-NP\n. . O\n\nNever RB O\n! . O\n"),
        (
            "a.txt",
            "Our corpus\n\n" + tabbed("Lemma Word POS\nno No DT\nway way NN\n. . SENT\nnever Never RB\n! ! SENT"),
        ),
        ("a.conll", "#begin document\nd 0 No DT\nd 1 way NN\nd 2 . .\n\nd 0 Never RB\nd 1 ! .\n#end document"),
        ("a.txt", "# one (1)\n(s (dt No) (nn way) (. .))\n" + "\n" * 3000 + "# two\n(s (rb Never) (. !))"),
        ("a.txt", "Our trees\n\n(TOP (S (DT No) (NN way) (. /.)))\n(3 (2 Never) (2 !))"),
        ("a.fid", "<DOC>\n<S ID=1>\n( (IP (D No) (N way) (PU .)) )\n</S>\n( (IP (AD Never) (PU !)) )\n</DOC>"),
    ],
    ids=lambda value: value[:12],
)
def test_the_same_two_sentences(texts, name, data):
    assert texts(name, data) == ["No way .", "Never !"]


def test_a_vertical_document_has_the_attributes_around_it(read):
    speeches = "".join(f'<speech id="{name}">\n<s>\nNew York\nwon\n.\n</s>\n</speech>\n' for name in "ab")
    found = read("a.vrt", f'<text id="t" year="2001">\n{speeches}</text>')
    assert [(d.name, d.metadata, d.content[0].words[0]) for d in found] == [
        (name, {"year": "2001"}, "New York") for name in "ab"
    ]


def test_a_pound_sign_on_its_own_line_is_no_comment(texts):
    assert texts("a.mrg", "(NP (#\n#) (CD 5))") == ["# 5"]


def test_the_treebanks_escapes_are_undone(texts):
    assert texts("a", r"(NP (-LRB- -LRB-) (CD 1\/2) (-RRB- -RRB-))") == ["( 1/2 )"]
    assert texts("a", r"-LRB-/( 1\/2/CD and/or/CC //SYM") == ["( 1/2 and/or /"]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.conllu", CONLLU[:-12], "line 16: expected word 3"),
        ("a.conllu", CONLLU.partition("4\ttout")[0], "line 4: a HEAD is no word"),
        ("a.vrt", "<s>\nNo\tDT\n</s>\n<s>\nNe", "line 4: this <s> is never closed"),
        ("a.mrg", "(S (RB Never))\n\n(S (NP (DT No)\n(NN way)", "line 3: the brackets"),
        ("a.mrg", "(S (RB Never))\n(S (RB Never)))", "line 2: the brackets"),
        ("a.mrg", "(" * 9000, "line 1: the brackets"),
        ("a.pos", "Plain words only.", "expected word/tag"),
    ],
    ids=lambda value: value[:12],
)
def test_damage_is_named_with_its_line(read, name, data, message):
    with pytest.raises(InputError, match=message):
        read(name, data)


def test_upos_is_kept_through_the_index_beside_the_files_own_tags(workspace, tmp_path):
    (tmp_path / "a.conllu").write_text(CONLLU)
    (tmp_path / "b.vrt").write_text(tabbed("<s>\nDogs NN2 dog NOUN\nbark VV0 bark VERB\n</s>"))
    *_, second, third = workspace.corpora.add("tagged", tmp_path / "a.conllu", tmp_path / "b.vrt").sentences()
    assert (second.tags, second.upos) == (["VB", "RB", "."], ["AUX", "PART", "PUNCT"])
    assert (third.tags, third.upos) == (["NN2", "VV0"], ["NOUN", "VERB"])


@pytest.mark.parametrize("spaces", [" ", "    "])
def test_conllu_may_have_spaces_for_tabs(read, spaces):
    assert read("a.txt", CONLLU.replace("\t", spaces)) == read("a.txt", CONLLU)


@pytest.mark.parametrize("columns", ["FORM UPOS", "FORM UPOS ID"])
def test_conllu_plus_need_not_begin_with_an_id(texts, columns):
    rows = "No DET 1\nway NOUN 2\n\n# a comment\nNever ADV 1"
    rows = rows if "ID" in columns else rows.replace(" 1", "").replace(" 2", "")
    assert texts("a", tabbed(f"# global.columns = {columns}\n{rows}")) == ["No way", "Never"]


def test_a_zero_is_a_word_only_if_it_is_a_number(texts):
    assert texts("a.psd", "( (IP (VBP think) (C 0) (WNP-1 0) (NP *) (NUM 0) (D $the)))") == ["think 0 the"]


@pytest.mark.parametrize(
    ("data", "names"),
    [
        ("<text_id a1>\n<text_n 1>\nNo DT\n</text_n>\n</text_id>\n<text_id a2>\nway NN\n</text_id>", ["a1", "a2"]),
        ("".join(f"<text>\n<text_id {w}>\n{w} DT\n</text_id>\n</text>\n" for w in ("No", "way")), ["No", "way"]),
        ("-DOCSTART- -X-\n\nNo DT\n\n-DOCSTART- -X-\n\nway NN", ["a.vrt:1", "a.vrt:5"]),
    ],
    ids=["cwb-decode", "with the element too", "CoNLL 2003"],
)
def test_other_starts_of_documents(read, data, names):
    assert [(d.name, *d.content[0].words) for d in read("a.vrt", tabbed(data))] == [(names[0], "No"), (names[1], "way")]


COCA = f"@@41 <h> Title <p> We won the cup {'@ ' * 10}any day @ home . @@42 @!HOST : No ."


@pytest.mark.parametrize(
    "data",
    [
        COCA.replace(" @@", "\n@@"),
        COCA.replace("@@41 ", "##4100\n\n").replace(" @@", "\n@@"),
        "".join(f"{word}\t{word.lower()}\tnn1\n" for word in COCA.split()),
        "".join(
            f"{411 + (n > 22)}\t{100 + n}\t{word}\t{word}\tnn1\n"
            for n, word in enumerate(COCA.split())
            if "@@" not in word
        ),
    ],
    ids=["text", "COHA", "three columns", "five columns"],
)
def test_coca(read, texts, data):
    assert texts("a.txt", data) == ["Title", "We won the cup", "any day @ home .", "No ."]
    assert [d.metadata for d in read("w_fic_1994.txt", data)] == [{"genre": "fic", "year": "1994"}] * 2


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.conllu", CONLLU),
        ("a.vrt", tabbed('<text id="a">\n<s>\nNo DT\nway NN\n<g/>\n. .\n</s>\n<s>\nNever RB\n</s>\n</text>')),
        ("a.pos", "No/DT way/NN ./.\nNever/RB !/.\n"),
        ("a.wlp", tabbed("@@1  \nNo no at\nway way nn1\n. . y\n@@2  \nNever never rr\n! ! y")),
    ],
    ids=lambda value: value[:8],
)
def test_a_file_of_many_blocks_is_indexed_as_its_parts_are(workspace, tmp_path, monkeypatch, name, text):
    monkeypatch.setattr(unpacking, "BLOCK", 2000)
    monkeypatch.setattr(common, "BLOCK", 2000)
    indexed = []
    for copies in 1, 300:
        (tmp_path / name).write_text(text * copies)
        indexed.append(workspace.corpora.add(str(copies), tmp_path / name, language="en"))
    one, many = indexed
    assert list(many.sentences()) == list(one.sentences()) * 300
    if name != "a.pos":
        assert (many.info.documents, many.info.duplicates) == (300 * one.info.documents, 299 * one.info.documents)


def test_the_historical_corporas_notes_and_lemmas_are_no_words(read, texts):
    letter = "( (METADATA (AUTHOR ANN:FEMALE) (LETTER A_1:E2))\n (IP-MAT (Q No) (LB ') (N man)) (ID A,1.1))"
    assert texts("a.psd", letter) == ["No man"]
    [document] = read("a.psd", "( (IP (NEG ekki-ekki) (N mann$-maður) (D $inn-hinn) (N a-b-a-b) (. .-.)))")
    assert document.content[0].words == ["ekki", "mann", "inn", "a-b", "."]
    assert document.content[0].lemmas == ["ekki", "maður", "hinn", "a-b", "."]


def test_coca_with_a_texts_id_alone_or_a_short_one(read, texts):
    rows = [f"41\t{word}\t{word}\tnn1\n" for word in ["@@41", "cup", *"@" * 10, "any"]]
    assert texts("a.txt", "".join(rows)) == ["cup", "any"]
    assert texts("a.txt", "A title\t\t\n##4100\t\t\nNo\tno\tat\n") == ["No"]
    assert [document.name for document in read("a.txt", "##21 @!HOST : No .\n##22 Yes .\n")] == ["21", "22"]


@pytest.mark.parametrize("name", ["a.conllu", "a.vrt", "a.pos", "a.jsonl"])
def test_a_bad_byte_is_named_with_its_line_by_the_readers_of_bytes(read, name):
    line = {"a.conllu": CONLLU, "a.vrt": "way\tNN\n", "a.pos": "No/DT way/NN\n", "a.jsonl": '{"text": "No way"}\n'}[
        name
    ]
    data = (line * 3).encode() + line.encode().replace(b"a", b"\xe0")
    number = 1 + data[: data.index(b"\xe0")].count(b"\n")
    with pytest.raises(InputError, match=f"line {number}: this is not valid utf-8"):
        read(name, data, encoding="utf-8")


def test_conllu_may_have_long_sentences_and_spaces_at_line_ends(read):
    rows = [f"{n}\t_\t_\tX\t_\tSpaceAfter=No\t{n - 1}\tdep\t_\t_ " for n in range(1, 1201)]
    [document] = read("a.conllu", "\n".join([*rows, "\t\t"]))
    [sentence] = document.content
    assert (sentence.words, sentence.heads, sentence.spaces) == (["_"] * 1200, list(range(1200)), None)


@pytest.mark.parametrize("other", ["b.txt", "b.vrt", "b.pos"])
def test_tagged_text_is_indexed_beside_other_formats(workspace, tmp_path, other):
    files = {"a.pos": "A1 No/DT way/NN\n", "b.txt": "Never", "b.vrt": "Never\tRB\n", "b.pos": "Never/RB/never\n"}
    for name in "a.pos", other:
        (tmp_path / name).write_text(files[name])
    first, second = workspace.corpora.add("mixed", tmp_path / "a.pos", tmp_path / other).sentences()
    assert (first.words, first.tags, second.words) == (["No", "way"], ["DT", "NN"], ["Never"])
    assert other == "b.txt" or second.tags == ["RB"]
