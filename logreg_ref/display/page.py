"""Write blocks as one self-contained HTML page."""

import io
import keyword
import tokenize
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from itertools import accumulate

from ..host.commands import Command
from ..host.files import PAGE_HEAD, is_page, write_file
from ..host.terminal import printable
from .document import Block, Table
from .figure import Figure
from .plot import figure_as_html

_STYLES = "maths", "plot", "page"


def write_page(path: str, page: str, force: bool) -> None:
    """Only a page of our own is replaced without --force."""
    write_file(path, page, replace=force or is_page(path))


def whole_page(title: str, body: str, lang: str = "en", more_style: str = "") -> str:
    sheets = (files("logreg_ref").joinpath(f"display/{name}.css") for name in _STYLES)
    style = "".join(sheet.read_text("utf-8") for sheet in sheets)
    heading = escape(printable(title))
    return (
        f'{PAGE_HEAD}<html lang="{lang}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{heading}</title>\n<style>\n{style}{more_style}</style>\n</head>\n"
        f"<body>\n{body}\n</body>\n</html>\n"
    )


def report_page(title: str, blocks: Iterable[Block]) -> str:
    return whole_page(title, f"<main>{_elements('h1', [title])}\n{as_html(blocks)}</main>")


def as_html(blocks: Iterable[Block]) -> str:
    return "\n".join(map(_block_as_html, blocks))


def _block_as_html(block: Block) -> str:
    if isinstance(block, Figure):
        return f"<figure>{figure_as_html(block)}</figure>"
    if isinstance(block, Command):
        return _elements("pre", [block.line])
    if isinstance(block, Table):
        rows = [_elements("th", block.header), *(_elements("td", row) for row in block.rows)]
        return f'<div class="table"><table><tr>{"</tr><tr>".join(rows)}</tr></table></div>'
    return _elements("p", [block])


def _elements(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(printable(text))}</{tag}>" for text in texts)


def source_as_html(source: str, attributes: str = "") -> str:
    """Show Python source with its keywords and comments picked out."""
    line_starts = [0, 0, *accumulate(map(len, source.splitlines(keepends=True)))]
    parts, shown = [], 0
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            style = "comment"
        elif token.type == tokenize.NAME and keyword.iskeyword(token.string):
            style = "keyword"
        else:
            continue
        start = line_starts[token.start[0]] + token.start[1]
        parts.append(escape(source[shown:start]))
        parts.append(f'<span class="{style}">{escape(token.string)}</span>')
        shown = start + len(token.string)
    code = "".join(parts) + escape(source[shown:])
    lines = "".join(map(_as_line, code.splitlines(keepends=True)))
    return f'<pre class="source"{attributes}><code>{lines}</code></pre>'


def _as_line(html: str) -> str:
    """Note a line's indentation, so that the rest of a long line can wrap further in."""
    indent = len(html) - len(html.lstrip(" "))
    return f'<span style="--indent:{indent}ch">{html}</span>'
