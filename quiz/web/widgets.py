"""Small pieces of HTML that several of the page's screens use."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from .course import Course


class Place(NamedTuple):
    """A screen to link to. Its title is plain text."""

    anchor: str
    title: str


def button(course: Course, action: str, style: str = "") -> str:
    return (
        f'<button type="button" value="{action}" class="{style}">{course.say(action)}</button>'
    )


def buttons(course: Course, *actions: str) -> str:
    return "".join(button(course, action) for action in actions)


def paragraphs(*texts: str, style: str = "") -> str:
    return "".join(f'<p class="{style}">{escape(text)}</p>' for text in texts if text)


def verdict_line(sign: str, words: str, is_unfinished: bool = False) -> str:
    style = "verdict unfinished" if is_unfinished else "verdict"
    return f'<p class="{style}"><span aria-hidden="true">{sign}</span> {words}</p>'


def screen(place: Place, body: str, eyebrow: str = "") -> str:
    """The script shows one screen at a time, and names the tab after its title."""
    title = escape(place.title)
    opening = f'<section id="{place.anchor}" data-title="{title}">'
    return f"{opening}{eyebrow}<h1>{title}</h1>{body}</section>"


def pager(course: Course, before: Place | None, after: Place | None) -> str:
    links = (
        f'<a class="card" rel="{rel}" href="#{place.anchor}">'
        f"<small>{course.say(key)}</small>{escape(place.title)}</a>"
        for rel, key, place in (("prev", "previous", before), ("next", "next", after))
        if place
    )
    return f'<div class="pager" lang="{course.lang}">{"".join(links)}</div>'


def slots(ids: Iterable[str], content: str = "") -> str:
    """A part has one form, which the script moves into its slot on the screen in view."""
    return "".join(f'<div class="slot" data-part="{id_}">{content}</div>' for id_ in ids)
