"""HTML."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ontograft import files
from ontograft.documents import HOLE, Document
from ontograft.errors import OntograftError
from ontograft_plugins.readers.options import TextOptions

MENU_LINKS = 12
"""A page with this many links outside its prose, and no marked main part, is likely to have menus."""
PROSE_PER_LINK = 40
"""A paragraph with more characters than this for each link is prose."""
KEPT_PROSE = 0.75
"""A guess at the main part that keeps less of the page's sentences has missed some of it."""

_FURNITURE = ("head", "script", "style", "noscript", "template", "nav", "aside", "footer", "button", "select")
_NOT_PROSE = ("pre", "math", "svg", "iframe", "object", "textarea")
_MARKED_FURNITURE = """
    //*[@hidden or @aria-hidden='true' and not(.//p) or @class='mw-editsection']
    | //div[@class='navheader' or @class='navfooter' or @class='nav-panel']
    | //*[@role='navigation' or @role='banner' or @role='contentinfo']
    | //body/header[not(.//h1)] | //sup[a]
    | //a[string-length(normalize-space())=1 and contains('¶#§↩', .)]
"""
_BLOCKS = (
    *("p", "div", "section", "article", "main", "header", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"),
    *("ul", "ol", "li", "dt", "dd", "table", "td", "th", "caption", "figcaption", "summary", "hr", "pre"),
    *("head", "list", "item", "cell", "quote"),  # trafilatura's names
)
_PARAGRAPH, _LINE = "\u2029", "\u2028"


class HtmlReader:
    """Reads a page's main text, without menus, scripts and footers. Code and formulas are cut out."""

    def __init__(self, options: TextOptions) -> None:
        self._encoding = options.encoding

    def accepts(self, path: Path) -> bool:
        return files.suffix(path) in (".html", ".htm", ".xhtml")

    def read(self, path: Path) -> Iterator[Document]:
        try:
            page = _parse(files.read_text(path, self._encoding))
        except ValueError as error:
            raise OntograftError(f"{path}: {error}") from None
        window_title, page = page.findtext(".//title", ""), _prune(page)
        title = " ".join(page.xpath("string((//h1)[1])").split() or window_title.split())
        yield Document(path.name, _main_text(page), title)


def _parse(source: str) -> Any:
    """Parse a page or a fragment as browsers would."""
    from lxml import etree, html

    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = etree.fromstring(re.sub(r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", source).encode(), parser)
    if any(error.level == etree.ErrorLevels.FATAL for error in parser.error_log) and page is not None:
        raise ValueError("its elements are nested deeper than the limit of 2,048")
    return html.Element("html") if page is None else page


def fragment_text(source: str) -> str:
    """Give the text of a piece of HTML."""
    return _text(_prune(_parse(source)))


def _prune(page: Any) -> Any:
    from lxml import etree

    for element in page.xpath(_MARKED_FURNITURE):
        element.tag = "template"
    etree.strip_elements(page, *_FURNITURE, with_tail=False)
    for element in list(page.iter(*_NOT_PROSE, "code")):
        if element.tag != "code" or len(element) or not (element.text or "").isalpha():
            element.clear(keep_tail=True)
            element.text = HOLE
        element.tag = "p" if element.tag == "pre" else "span"
    return page


def _main_text(page: Any) -> str:
    marked = page.xpath("//main | //*[@role='main']")[:1] or page.xpath("//article[not(ancestor::article)]")
    if marked:
        return "\n\n".join(map(_text, marked))
    guess = _guess_main_text(page) if _menu_links(page) >= MENU_LINKS else ""
    whole = _text(page)
    return guess if guess and _prose_length(guess) >= KEPT_PROSE * _prose_length(whole) else whole


def _menu_links(page: Any) -> int:
    paragraphs = ((len(p.findall(".//a[@href]")), p) for p in page.xpath("//p[not(ancestor::p)]"))
    cited = (links for links, p in paragraphs if links and len(p.text_content()) > PROSE_PER_LINK * links)
    return len(page.findall(".//a[@href]")) - sum(cited)


def _guess_main_text(page: Any) -> str:
    with warnings.catch_warnings(action="ignore"):  # about its downloader, which is not used
        import trafilatura

    found: Any = trafilatura.bare_extraction(page, fast=True, include_comments=False)
    # Where it finds no main part, trafilatura gives the whole page as one paragraph.
    return _text(found.body) if found is not None and len(found.body) > 1 else ""


def _prose_length(text: str) -> int:
    return sum(len(block) for block in text.split("\n\n") if len(block) > 60 and block.endswith("."))


def _text(root: Any) -> str:
    """Give each block as a paragraph."""
    for element in root.iter(*_BLOCKS):
        element.text = _PARAGRAPH + (element.text or "")
        element.tail = _PARAGRAPH + (element.tail or "")
    for element in root.iter("br", "lb"):
        element.tail = _LINE + (element.tail or "")
    paragraphs = (
        "\n".join(" ".join(line.split()) for line in block.split(_LINE)).strip()
        for block in "".join(root.itertext()).split(_PARAGRAPH)
    )
    return "\n\n".join(paragraph for paragraph in paragraphs if paragraph.strip(HOLE))
