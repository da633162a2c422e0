"""What the book and the exams share on their way to paper: a browser tab, and the typefaces."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import matplotlib
from playwright.sync_api import Page, sync_playwright

from learnable import language
from learnable.figures import chinese
from learnable_course.errors import CourseError
from learnable_course.typesetting import chromium, mathml

HERE = Path(__file__).parent
FONTS = Path(matplotlib.get_data_path(), "fonts/ttf")
FACE = '@font-face { font-family: "%s"; src: url("%s"); %s }'
HAN = "unicode-range: U+2E80-9FFF, U+FF00-FFEF"  # Chinese joins these families, and is never slanted
FACES = (  # family, file, and what it serves for
    ("Book Text", FONTS / "STIXGeneral.ttf", ""),
    ("Book Text", FONTS / "STIXGeneralItalic.ttf", "font-style: italic"),
    ("Book Text", FONTS / "STIXGeneralBol.ttf", "font-weight: bold"),
    ("Book Text", FONTS / "STIXGeneralBolIta.ttf", "font-weight: bold; font-style: italic"),
    ("Book Code", FONTS / "DejaVuSansMono.ttf", ""),
    ("Book Math", mathml.FONT, ""),
    ("Book Code", chinese.REGULAR, HAN),
    ("Book Text", chinese.REGULAR, HAN),
    ("Book Text", chinese.REGULAR, f"font-style: italic; {HAN}"),
    ("Book Text", chinese.BOLD, f"font-weight: bold; {HAN}"),
    ("Book Text", chinese.BOLD, f"font-weight: bold; font-style: italic; {HAN}"),
)


@contextmanager
def open_tab() -> Iterator[Page]:
    """A tab that lays pages out for paper, and reads nothing but files."""
    with sync_playwright() as playwright:
        tab = chromium.launch(playwright).new_page()
        tab.route(lambda address: not address.startswith("file:"), lambda route: route.abort())
        tab.set_default_timeout(0)
        tab.emulate_media(media="print", color_scheme="light")
        yield tab


def show(tab: Page, body: str, *styles: Path) -> None:
    """Open `body` as a document of its own, in the book's type and then in the given `styles`."""
    sheets = [HERE / "mathematics.css", HERE / "type.css", *styles]
    links = "".join(f'<link rel="stylesheet" href="{sheet.as_uri()}">' for sheet in sheets)
    faces = "".join(FACE % (family, file.as_uri(), use) for family, file, use in FACES)
    head = f'<!doctype html><html lang="{language.tag()}" data-theme="light"><meta charset="utf-8">'
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.html").resolve()  # only a file may load other files
        page.write_text(f"{head}{links}<style>{faces}</style>{body}", encoding="utf-8")
        tab.goto(page.as_uri())
    tab.evaluate("Promise.allSettled([...document.fonts].map((face) => face.load())).then(() => {})")


def to_pdf(tab: Page) -> bytes:
    """The open document, unless a character of it would print as a box."""
    if lacking := tab.evaluate((HERE / "lacking.js").read_text(encoding="utf-8")):
        named = ", ".join(f"{sign} (U+{ord(sign):04X})" for sign in lacking)
        raise CourseError(f"no font on this computer can print {named}: install one that can, or reword")
    return tab.pdf(prefer_css_page_size=True, print_background=True)
