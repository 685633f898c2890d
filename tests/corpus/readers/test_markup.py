"""XML, HTML, SGML and subtitles: markup, headers and comments are not text."""

import select
import socket

import pytest

from deoexplore.errors import InputError

HEADER = """<teiHeader><fileDesc><titleStmt><title>A Tale</title><author>Anon</author></titleStmt>
<publicationStmt><p>Free for any use.</p><date>2020</date></publicationStmt>
<sourceDesc><bibl><date when="1851-05"/></bibl></sourceDesc></fileDesc></teiHeader>"""


def tei(body, name="t"):
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:id="{name}">{HEADER}<text><body>{body}</body></text></TEI>'


def test_tei_gives_the_reading_text(texts):
    body = """<head>One</head><p>She <hi>never</hi> saw<!-- any --> any<lb break="no"/>
    thing<note>Or so she said.</note> of
    <pb n="2"/><fw>Running head</fw>

    <choice><sic>teh</sic><corr>the</corr></choice> <del>old</del> <app><lem>house</lem><rdg>horse</rdg></app>.</p>
    <lg><l>Nor did</l><l>he.</l></lg>"""
    assert texts("a.xml", tei(body)) == [
        "One",
        "She never saw anything of the house.",
        "Or so she said.",
        "Nor did he.",
    ]


def test_each_text_of_a_tei_corpus_has_its_metadata(read):
    first, second = read("a", f"<teiCorpus>{HEADER}{tei('<p>One.</p>', 'a')}{tei('<p>Two.</p>', 'b')}</teiCorpus>")
    assert (first.name, second.name, second.content) == ("a", "b", ["Two."])
    assert first.metadata == {"title": "A Tale", "author": "Anon", "date": "1851-05", "year": "1851"}


def test_the_bnc_keeps_its_tokens(read):
    sentence = """<s n="1"><w c5="VDB" hw="do" pos="VERB">Do</w><w c5="XX0" hw="not" pos="ADV">n't </w><mw c5="AV0">
    <w c5="PRP" hw="at" pos="PREP">at </w><w c5="DT0" hw="all" pos="ADJ">all</w></mw><c c5="PUN">.</c></s>"""
    [document] = read("A00.xml", f'<bncDoc xml:id="A00">{HEADER}<stext><u>{sentence}{sentence}</u></stext></bncDoc>')
    first, _ = document.content
    assert (first.words, first.lemmas) == (["Do", "n't", "at", "all", "."], ["do", "not", "at", "all", ""])
    assert (first.tags[:2], first.spaces[:4]) == (["VDB", "XX0"], [False, True, True, False])


@pytest.mark.parametrize(
    "sentence",
    [
        '<s><w id="1.1" head="1.2" deprel="nsubj">Dogs</w><w id="1.2" head="0" deprel="root">bark</w></s>',
        """<s><w xml:id="a">Dogs</w> <w xml:id="b">bark</w><linkGrp type="UD-SYN">
        <link ana="ud-syn:nsubj" target="#b #a"/><link ana="ud-syn:root" target="#s #b"/></linkGrp></s>""",
    ],
    ids=["OPUS", "ParlaMint"],
)
def test_xml_dependencies(read, sentence):
    [found] = read("a.xml", f"<document>{sentence}</document>")[0].content
    assert (found.words, found.heads, found.relations) == (["Dogs", "bark"], [2, 0], ["nsubj", "root"])


@pytest.mark.parametrize(
    "data",
    [
        "<FoLiA><p><t>No way</t><s><t>No way</t><w><t>No</t></w><w><t>way</t></w></s></p></FoLiA>",
        '<Post>No way<terminals><t word="No"/><t word="way"/></terminals></Post>',
        '<corpus><head><feature><value>any noun</value></feature></head><s><t word="No"/><t word="way"/></s></corpus>',
        '<?xml version="1.0"?><FILE><DOC id="a"><DATELINE>PARIS</DATELINE><TEXT><P>No way</P></TEXT></DOC></FILE>',
        "<DOC><SLUG>any</SLUG><DATE>1990</DATE><P>No&blank;way</P></DOC>",
        "<DOC><LP>No way</LP><TEXT></TEXT></DOC>",
        "<p>No way</p><div hidden>any</div><textarea>any</textarea>",
        '<CHAPTER ID=1>\n<SPEAKER ID=1 NAME="any">\nNo way\n<P>\n',
    ],
    ids=["FoLiA", "NPS Chat", "TIGER", "Gigaword in XML", "no TEXT", "TREC", "HTML fragment", "Europarl"],
)
def test_the_text_is_read_once_and_nothing_beside_it(texts, data):
    assert texts("a", data) == ["No way"]


def test_a_time_that_is_spoken_is_no_damage(texts):
    assert texts("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nNot before\n12:30:00\n") == ["Not before 12:30:00"]


def test_dots_that_carry_a_sentence_into_the_next_cue_do_not_end_it(texts):
    cues = "1\n00:00:01,000 --> 00:00:02,000\nI don't think...\n\n2\n00:00:02,000 --> 00:00:03,000\n...anyone came...\n"
    assert texts("a.srt", cues) == ["I don't think anyone came..."]


def test_marked_sentences_are_kept(read):
    [document] = read("a.xml", tei("<p><s>See fig. 2\nhere</s> <s>no more</s></p>"))
    assert (document.sentence_per_line, document.content) == (True, ["See fig. 2 here", "no more"])


@pytest.mark.parametrize(
    "record",
    [
        '<letter id="{0}" year="1900">Nobody <em>ever</em> came.</letter>',
        "<doc><id>{0}</id><year>1900</year><from>A friend of ours</from><text>Nobody ever came.</text></doc>",
        "<item><id>{0}</id><pubDate>1 May 1900</pubDate><summary>&lt;p>Nobody ever came.&lt;/p></summary></item>",
        '<a id="{0}"><meta><date>1900-01-02</date></meta><p>Nobody <x>ever</x> came.</p></a>',
    ],
)
def test_records_in_any_vocabulary(read, record):
    found = read("a.xml", f"<all><title>All of them</title>{''.join(map(record.format, 'abc'))}</all>")
    assert [(d.name, d.metadata["year"], d.content) for d in found] == [
        (n, "1900", ["Nobody ever came."]) for n in "abc"
    ]


def test_unknown_elements_divide_text_unless_they_are_lines(texts):
    item = "<item><first>Nobody came here</first><then><line>Nor did</line><line>we go</line></then></item>"
    assert texts("a.xml", f"<all>{item * 2}</all>") == ["Nobody came here", "Nor did we go"] * 2


def test_text_beside_the_records_is_not_lost(texts):
    data = '<book><p>A word first.</p><part n="1">One is long enough.</part><part n="2">So is part two.</part></book>'
    assert sorted(texts("a.xml", data)) == ["A word first.", "One is long enough.", "So is part two."]


def test_xml_in_a_declared_encoding_with_entities_from_an_absent_dtd(texts):
    prolog = '<?xml version="1.0" encoding="ISO-8859-2"?><!DOCTYPE a SYSTEM "absent.dtd" [<!ENTITY me "Io">]>'
    assert texts("a.xml", f"{prolog}<a>&me; ş caf&eacute; &amp;</a>".encode("iso8859-2")) == ["Io ş café &"]


def test_xml_reads_no_other_file(read, tmp_path):
    (tmp_path / "other.txt").write_text("private")
    with pytest.raises(InputError, match="'other' not defined"):
        read("a.xml", f'<!DOCTYPE a [<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]><a>So &other;</a>')


def test_xml_fetches_no_dtd(texts, tmp_path):
    (tmp_path / "a.dtd").write_text("Reading this would be an error.")
    with socket.create_server(("127.0.0.1", 0)) as server:
        for place in (tmp_path / "a.dtd").as_uri(), f"http://127.0.0.1:{server.getsockname()[1]}/a.dtd":
            assert texts("a.xml", f'<!DOCTYPE a SYSTEM "{place}"><a><p xml:id="1">So.</p><p xml:id="1"/></a>') == [
                "So."
            ]
        assert select.select([server], [], [], 0)[0] == []


def test_html(read, texts):
    page = """<!DOCTYPE html><html><head><title>Any title</title><style>p {}</style></head><body>
    <nav>Any menu</nav><h1>News</h1><script>any()</script><p title="any">No<b>body</b> <s>ever</s><br>came&nbsp;here
    <p>One<br><br>Two<!-- any --><ul><li>Three<li>Four</ul><div>Five <span>and</span> six</div>"""
    assert texts("page", page) == ["News", "Nobody ever came here", "One", "Two", "Three", "Four", "Five and six"]
    assert read("page", page)[0].metadata == {"title": "Any title"}


@pytest.mark.parametrize(
    "record",
    [
        """<DOC id="AFP_ENG_19940512.000{0}" type="story" >\n<HEADLINE>\nAny news\n</HEADLINE>
<DATELINE>\nPARIS\n</DATELINE>
<TEXT>\n<P>\nAT&AMP;T & co never\nsaid so\n</P>\n<P>\nOr a <\nb\n</P>\n</TEXT>\n</DOC>\n""",
        """<DOC>\n<DOCNO> NYT19940601.000{0} </DOCNO>\n<BODY>\n<SLUG> any </SLUG>\n<HEADLINE> Any news </HEADLINE>
<TEXT>\n\tAT&amp;T & co never\nsaid\nso\n\tOr a &lt; b\n</TEXT>\n</BODY>\n<TRAILER> any </TRAILER>\n</DOC>\n""",
        """<REUTERS NEWID="{0}">\n<DATE>26-FEB-1994</DATE><UNKNOWN>&#5;any</UNKNOWN>\n<TEXT>&#2;<TITLE>Any news</TITLE>
<BODY>AT&T & co\nnever\nsaid so\n    Or a &lt; b\n&#3;</BODY></TEXT>\n</REUTERS>\n""",
    ],
    ids=["Gigaword", "AQUAINT", "Reuters"],
)
def test_newswire(read, texts, record):
    data = record.format(1) + record.format(2)
    assert texts("news", data) == ["AT&T & co never said so", "Or a < b"] * 2
    assert [(d.name[-1], d.metadata["year"]) for d in read("news", data)] == [("1", "1994"), ("2", "1994")]


@pytest.mark.parametrize(
    "data",
    [
        "1\r\n00:00:01,000 --> 00:00:02,000\r\n{\\an8}<i>I doubt\r\nthat R&amp;D</i>\r\n\r\n"
        "2\r\n00:00:02,000 --> 00:00:03,000\r\never will\r\n- Why\r\n",
        "WEBVTT\n\nSTYLE\n::cue { color: red }\n\nfirst\n00:01.000 --> 00:02.000 align:start\n"
        "<v Ann>I doubt that R&amp;D\n\nNOTE any note\n\nsecond\n00:02.000 --> 00:03.000\n"
        "ever<00:02.500> will<00:02.700>\n\n00:30.000 --> 00:31.000\nWhy",
        "[Script Info]\nScriptType: v4.00+\n\n[V4+ Styles]\n\n[Events]\n"
        "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n"
        "Comment: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,any\n"
        "Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\\i1}I doubt that R&D\\Never will\\N- Why\n",
        "0:00:01.000,0:00:02.000\nI doubt that R&D\n\n0:00:02.000,0:00:03.000\never will\n>> Why\n",
        "WEBVTT\n\n00:01.000 --> 00:02.000\n<v A>I doubt that R&D\n\n00:02.000 --> 00:03.000\n<v A>ever will\n<v B>Why",
        "1\n00:00:01,000 --> 00:00:02,000\nI doubt that R&D ever will\n- Why".replace(" ", "\u00a0"),
    ],
    ids=["SubRip", "WebVTT", "SubStation", "SBV", "voices", "no-break spaces"],
)
def test_subtitles(texts, data):
    assert texts("film", data) == ["I doubt that R&D ever will", "Why"]


GROWING = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.xml", "<a>\n<p>One</p>\n<p>Tw", "line 3: the XML is malformed, cut off"),
        ("a.xml", "<a>\n<p>One</b>\n</a>", "line 2: .*mismatch"),
        ("a.xml", "<a>" * 300 + "x" + "</a>" * 300, "depth"),
        ("a.xml", f'<!DOCTYPE a [<!ENTITY e0 "ha">{GROWING}]><a>&e9;</a>', "amplification"),
        ("a.sgm", "<DOC>\nOne\n</DOC>\n<DOC>\nTw", "line 4: this <DOC> is never closed"),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nOne\n\n2\n00:00:02,000 --> 00:0", "line 6: expected a cue"),
        ("a.srt", "Plain words.", "not SubRip"),
    ],
    ids=lambda value: value[:12],
)
def test_damage_is_named_with_its_line(read, name, data, message):
    with pytest.raises(InputError, match=message):
        read(name, data)


@pytest.mark.parametrize(
    "body",
    [
        "We <choice><unclear>deny</unclear><unclear>defy</unclear></choice> it",
        "We de<choice>\n  <orig>nie</orig>\n  <reg>ny</reg>\n</choice> it",
        "We <app><rdgGrp><rdg>deny</rdg><rdg>defy</rdg></rdgGrp><wit>A</wit></app> it",
        "We <app><rdg>defy</rdg><lem><app><rdg>deny</rdg><rdg>denie</rdg></app></lem></app> it",
        'We deny<app from="#a"><lem>deny</lem><rdg>defy</rdg></app> it',
        "We de<subst> <del>f</del> <add>n</add> </subst>y it",
        '<w>We</w> <w><choice><orig>denie</orig><reg>deny</reg></choice></w> <w><del>a</del>i-<lb break="no"/>t</w>',
        "<w>We</w> <choice><sic><w>defy</w></sic><corr><w>deny</w></corr></choice> <w>it</w>",
    ],
)
def test_one_reading_is_taken(texts, body):
    assert texts("a.xml", tei(f"<p>{body}</p>")) == ["We deny it"]


def test_parlamint_gives_word_classes_and_the_words_of_a_contraction(read):
    words = """<w>del<w norm="de" pos="sps" msd="UPosTag=ADP"/><w norm="el" pos="da" msd="UPosTag=DET"/></w>
    <w pos="nc" msd="UPosTag=NOUN|Number=Sing">mar</w>"""
    [sentence] = read("a.xml", tei(f"<s>{words}</s>"))[0].content
    assert (sentence.words, sentence.tags) == (["de", "el", "mar"], ["sps", "da", "nc"])
    assert sentence.upos == ["ADP", "DET", "NOUN"]
