"""Fail on a broken internal link in the built site, or on an API reference that is out of date."""

import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
from bs4 import BeautifulSoup
from nbclient import NotebookClient


def broken_links(site: Path) -> Iterator[str]:
    pages = {path: BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser") for path in site.rglob("*.html")}
    if site / "index.html" not in pages:
        yield "the site has no index.html"
    for path, page in pages.items():
        for tag in page.select("a[href], link[href], img[src], script[src]"):
            link = urlsplit(str(tag.get("href") or tag.get("src") or ""))
            if link.scheme or link.netloc:
                continue
            base = site if link.path.startswith("/") else path.parent
            target = (base / unquote(link.path).lstrip("/")).resolve() if link.path else path
            lost_anchor = link.fragment and target in pages and not pages[target].find(id=unquote(link.fragment))
            if not target.exists() or target.suffix in (".ipynb", ".md") or lost_anchor:
                yield f"{path.relative_to(site)}: broken link to {link.geturl()}"


def stale_reference(path: Path) -> Iterator[str]:
    stored, fresh = nbformat.read(path, 4), NotebookClient(nbformat.read(path, 4)).execute()
    texts = [
        [output.get("data") for cell in notebook.cells for output in cell.get("outputs", [])]
        for notebook in (stored, fresh)
    ]
    if texts[0] != texts[1]:
        yield f"{path} is out of date: run it and save it"


if __name__ == "__main__":
    sys.exit("\n".join([*broken_links(Path("_docs").resolve()), *stale_reference(Path("nbs/reference.ipynb"))]) or None)
