"""Word, PDF and EPUB files, written by other libraries; and files that are named and skipped."""

import io
import zipfile

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from reportlab.pdfgen.canvas import Canvas

from deoexplore.errors import InputError


def zipped(files):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return saved.getvalue()


def word_file():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Any running head"
    document.add_heading("One")
    paragraph = document.add_paragraph("She ne")
    paragraph.add_run("ver ").bold = True
    deleted = "<w:del {}><w:r><w:delText>ever </w:delText></w:r></w:del>"
    for change in deleted, "<w:ins {}><w:r><w:t>saw</w:t></w:r></w:ins>":
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    paragraph.add_run("\tany.")
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "Nor did", "he"
    document.save(saved := io.BytesIO())
    return saved.getvalue()


def book(**more):
    page = '<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="e"><head><title/></head><body>{}</body></html>'
    package = """<package xmlns="p" xmlns:dc="d"><metadata><dc:title>A Tale</dc:title><dc:date>1851</dc:date></metadata>
    <manifest><item id="a" href="a.xhtml"/><item id="z" href="z%201.xhtml"/><item id="n" href="n" properties="nav"/>
    </manifest><spine><itemref idref="n"/><itemref idref="z"/><itemref idref="a"/></spine></package>"""
    first = '<h1>One</h1><p>She never&nbsp;<span epub:type="pagebreak">12</span>saw<a id="x"/> any.</p>'
    files = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="text/book.opf"/></container>',
        "text/book.opf": package,
        "text/a.xhtml": page.format("<p>Nor did</p><p>he</p>"),
        "text/z 1.xhtml": page.format(first),
    }
    return zipped(files | more)


ODT = """<o:document-content xmlns:o="o" xmlns:t="t"><o:body><o:text>
<t:h>One</t:h><t:p>She <t:span>never</t:span><t:s/>saw
<o:annotation><t:p>any comment</t:p></o:annotation>any.</t:p><t:p>Nor did</t:p><t:p>he</t:p></o:text></o:body>
</o:document-content>"""


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.docx", word_file()),
        ("no extension", word_file()),
        ("a.zip", zipped({"in/a.docx": word_file()})),
        ("a.epub", book()),
        ("a.odt", zipped({"content.xml": ODT})),
        ("a.doc", rb"{\rtf1\ansi{\header Any head}One\par She {\b never} saw any.\par Nor did\par he}"),
    ],
    ids=lambda value: str(value[:8]),
)
def test_the_same_paragraphs(texts, name, data):
    assert texts(name, data) == ["One", "She never saw any.", "Nor did", "he"]


def test_a_book_has_its_title_and_year(read):
    assert read("a.epub", book())[0].metadata == {"title": "A Tale", "date": "1851", "year": "1851"}


def pdf(*pages, **options):
    """Each page is a list of lines: the height on the page, the text, and perhaps a size."""
    canvas = Canvas(saved := io.BytesIO(), **options)
    for page in pages:
        for height, text, *size in page:
            canvas.setFontSize(*size or [11])
            canvas.drawString(72, height, text)
        canvas.showPage()
    canvas.save()
    return saved.getvalue()


def test_a_sentence_runs_over_the_margins_and_footnotes_of_a_pdf(read, texts):
    first = [(750, "One", 18), (720, "It was in the first days of the spring that the"), (706, "minister firmly re-")]
    second = [(750, "fused to take"), (736, "any part in the talks, and said that he denied")]
    third = [(750, "ever having been asked to.")]
    pages = [[*first, (80, "Or so it was said.", 8)], second, third]
    data = pdf(*([(800, f"Any Journal {n}"), *page, (40, f"Page {n} of 3")] for n, page in enumerate(pages, 1)), [])
    sentence = "It was in the first days of the spring that the minister firmly re-\u034ffused to take any part"
    assert texts("a.pdf", data) == [
        "One",
        f"{sentence} in the talks, and said that he denied ever having been asked to.",
        "Or so it was said.",
    ]
    assert "Left out: running heads and page numbers (6)" in read.source.report.lines()
    assert "Left out: PDF pages without text (1)" in read.source.report.lines()


@pytest.mark.parametrize("lines", [1, 4])
def test_text_that_recurs_on_each_page_is_no_running_head(texts, lines):
    page = [(760 - 14 * n, "Nobody ever asked us.") for n in range(lines)]
    assert " ".join(texts("a.pdf", pdf(*[[(800, "A head"), *page, (40, "7")]] * 3))).split().count("ever") == 3 * lines


NEGRA = "#FORMAT 4\n#BOS 1 0 0 1\nNie\tnie\tADV\t--\tMO\t500\n#500\t--\tS\t--\t--\t0\n#EOS 1\n"
LOCK = '<encryption><CipherReference URI="text/a.xhtml"/></encryption>'


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("a.pdf", pdf([], [(40, "2")]), "no text, only pictures"),
        ("a.pdf", pdf([(700, "Secret")], encrypt="password"), "has a password"),
        ("a.pdf", pdf([(700, "Cut")])[:500], "cut off"),
        ("a.docx", word_file()[:5000], "cut off"),
        ("a.epub", book(**{"META-INF/encryption.xml": LOCK}), "locked"),
        ("a.pages", zipped({"Metadata/Properties.plist": "<plist>any</plist>"}), "Apple"),
        ("a.zip", zipped({"b.pages/Metadata/DocumentIdentifier": "any"}), "Apple"),
        ("slides", zipped({"[Content_Types].xml": "<a/>", "ppt/slide1.xml": "<a>any</a>"}), "presentation"),
        ("a.export", NEGRA, "NEGRA"),
        ("a.tex", "\\documentclass{article}\nNot any.", "LaTeX"),
        ("a.xml", "<?xml version='1.0'?>\n<tmx><tu>any</tu></tmx>", "translations"),
        ("a.dat", "w=Nie|p=ADV w=mehr|p=ADV {S 1}\n" * 9, "markup of an unknown kind"),
        ("a.txt", "4000001 17 230 11\n" * 9, "mostly numbers"),
        ("cats.txt", "ca01 news\nca02 news\ncb01 editorial\n", "categories"),
    ],
    ids=lambda value: str(value[:8]),
)
def test_what_cannot_be_read_is_named_and_skipped(read, name, data, reason):
    with pytest.raises(InputError, match=f"{name}.*{reason}"):
        read(name, data)
    [document] = read("all.zip", zipped({name: data, "pets/cats.txt": "Cats never eat any."}))
    assert (document.name, len(read.source.report.skipped)) == ("pets/cats.txt", 1)


def test_a_pages_only_line_is_no_running_head(texts):
    pages = [[(800, line), (30, str(n))] for n, line in enumerate(["He denied", "any part.", "Nobody asked"], 1)]
    assert " ".join(texts("a.pdf", pdf(*pages))) == "He denied any part. Nobody asked"


def test_each_column_of_a_pdf_has_its_own_footnotes(texts):
    canvas = Canvas(saved := io.BytesIO())

    def draw(left, height, *parts):
        """Each part is a text, its size, and how far it is raised."""
        line = canvas.beginText(left, height)
        for text, size, rise in parts:
            line.setFont("Helvetica", size)
            line.setRise(rise)
            line.textOut(text)
        canvas.drawText(line)

    draw(72, 130, ("The talks went on for a year, and", 11, 0))
    draw(72, 116, ("in the end they agreed. How-", 11, 0))
    draw(72, 90, ("1", 6, 3), ("Nobody signed.", 8, 0))
    draw(320, 750, ("ever, all of the other parties and", 11, 0))
    draw(320, 736, ("12 members had left by then.", 11, 0))
    canvas.save()
    body, note = texts("a.pdf", saved.getvalue())
    assert "How-\u034fever" in body
    assert body.endswith("12 members had left by then.")
    assert note == "Nobody signed."


def test_an_accent_that_is_drawn_over_its_letter_is_part_of_it(texts):
    canvas = Canvas(saved := io.BytesIO())
    canvas.addLiteral(r"BT /F1 12 Tf 72 700 Td [(The `only' caf) -100 (\264) 433 (e is shut.)] TJ ET")
    canvas.save()
    assert texts("a.pdf", saved.getvalue()) == ["The `only' café is shut."]


def test_hidden_text_is_left_out(read, texts):
    document = docx.Document()
    document.styles.add_style("Answer", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    paragraph = document.add_paragraph("She ")
    paragraph.add_run("never ").font.hidden = True
    paragraph.add_run("ever ", "Answer")
    paragraph.add_run("came.", "Answer").font.hidden = False
    document.save(saved := io.BytesIO())
    assert texts("a.docx", saved.getvalue()) == ["She came."]
    assert "Left out: pieces of hidden text (2)" in read.source.report.lines()
    assert texts("a.rtf", rb"{\rtf1 She {\b\v n\'e9ver {\i ever} }{\deleted had }\v x\v0 came.}") == ["She came."]
    style = '<t:style t:name="T1"><t:text-properties t:display="none"/></t:style><o:body>'
    hiding = ODT.replace("<o:body>", style).replace("<t:span>", '<t:span t:style-name="T1">')
    assert texts("a.odt", zipped({"content.xml": hiding}))[1] == "She saw any."


def test_a_question_may_be_the_running_head_of_a_double_spaced_essay(texts):
    pages = [[(800, "Is there any hope?"), *((770 - 27 * n, f"and so on {word}") for n in range(9))] for word in "ab"]
    assert "hope" not in " ".join(texts("a.pdf", pdf(*pages)))
