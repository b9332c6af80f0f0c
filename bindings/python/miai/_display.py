"""Values and progress as Jupyter shows them."""

from __future__ import annotations

import html
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._native import Handle

Bundle = dict[str, str]


def bundle(value: Handle) -> Bundle:
    """The value by media type."""
    shown = value.shown()
    note = f"({shown['omitted']})" if shown["omitted"] else ""
    media = {"text/plain": f"{shown['text']}\n{note}" if note else shown["text"]}
    if shown["latex"]:
        media["text/latex"] = f"$\\displaystyle {shown['latex']}$"
    if shown["svg"]:
        media["image/svg+xml"] = shown["svg"]
    if shown["cells"]:
        media["text/html"] = _table(shown["cells"], note)
    return media


def _table(cells: list[list[str]], note: str) -> str:
    def row(tag: str, texts: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(text)}</{tag}>" for text in texts) + "</tr>"

    body = "".join(row("td", texts) for texts in cells[1:])
    # Without these classes, a cell with dollar signs would be typeset.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"<table><thead>{row('th', cells[0])}</thead><tbody>{body}</tbody></table>{html.escape(note)}</div>"
    )


class ProgressLine:
    """One line of output that follows a long loop. `show` is told whether it replaces an earlier one."""

    QUIET_SECONDS = 1.0
    SECONDS_BETWEEN_UPDATES = 0.25

    def __init__(self, show: Callable[[Bundle, bool], object]) -> None:
        self._show = show
        self._due = time.monotonic() + self.QUIET_SECONDS
        self._is_shown = False

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + self.SECONDS_BETWEEN_UPDATES
        text = f"{100 * done // total}%: {done:,} of {total:,}"
        bar = f'<progress value="{done}" max="{total}"></progress> {text}'
        self._show({"text/plain": text, "text/html": bar}, self._is_shown)
        self._is_shown = True

    def clear(self) -> None:
        if self._is_shown:
            self._show({"text/plain": ""}, True)
