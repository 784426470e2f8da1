"""Mark the functions that a learner has written in the page."""

import math
import traceback
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from logreg_ref.display.document import Block
from logreg_ref.display.page import as_html
from logreg_ref.host.commands import Command
from logreg_ref.porting.calling import ENDLESS, attempt, explain
from logreg_ref.porting.cases import OPERATIONS
from logreg_ref.porting.marking import EXERCISES, SECONDS, Mark, Marks, check_name, mark, train
from logreg_ref.porting.report import evidence, report

from .boxes import Boxes, run_box
from .course import Course
from .widgets import verdict_line


class Checked(NamedTuple):
    is_right: bool
    blocks: list[Block]
    uses: list[str]  # These are the other boxes on whose text the report depends.
    challenge: Sequence[Block] = ()  # how to make a right function robust
    waits_for: str = ""  # a box that must be right before this one can be judged

    def as_html(self, course: Course) -> str:
        html = self._verdict(course) + as_html(self.blocks)
        if self.waits_for:
            lesson = OPERATIONS[self.waits_for].lesson
            words = course.say("go_to_box", name=self.waits_for, number=lesson)
            html += f'<p><a href="#_{self.waits_for}">{words}</a></p>'
        if self.challenge:
            extra = as_html([course.say("robust_text"), *self.challenge])
            html += f"<details><summary>{course.say('robust')}</summary>{extra}</details>"
        return html

    def _verdict(self, course: Course) -> str:
        if self.waits_for:
            return verdict_line("…", course.say("code_waits"), is_unfinished=True)
        if self.is_right:
            return verdict_line("✓", course.say("code_right"))
        return verdict_line("✗", course.say("code_wrong"))


def mark_exercise(name: str, sources: Mapping[str, str]) -> Mapping[str, Checked]:
    """Report on the named box, and on each box that it calls and that holds a fault.

    Once every function is right, the report covers them all and trains a model with them.
    """
    check_name(name)
    boxes = Boxes(sources)
    run = _Run(boxes, [name, *boxes.uses(name)])
    if run.mark(name).right and _are_all_written(boxes):
        whole = _Run(boxes, list(EXERCISES))
        if all(whole.mark(each).right for each in EXERCISES):
            marks = Marks(list(map(whole.mark, EXERCISES)), train(whole.names, SECONDS))
            others = [each for each in EXERCISES if each != name]
            return {name: Checked(True, _for_the_page(report(marks)), others)}
    reports = {name: run.checked(name)}
    lenders = [box for box, _ in run.helpers(name)]
    faults = run.faults(name)
    for box in dict.fromkeys(faults + lenders):
        # A box that only lends a helper may need boxes that have not been loaded yet.
        is_loaded = (box, box) in boxes.reach(name)
        other = run if is_loaded else _Run(boxes, [box, *boxes.uses(box)])
        marked = other.mark(box)
        if box in faults or (marked.written and not marked.right):
            reports[box] = other.checked(box)
    return reports


def _are_all_written(boxes: Boxes) -> bool:
    texts = (text.strip() for text in boxes.texts.values())
    return all(text and not text.endswith("\n    raise NotImplementedError") for text in texts)


def _for_the_page(blocks: list[Block]) -> list[Block]:
    """Leave out the advice that only a terminal can follow."""
    blocks = [block for block in blocks if not isinstance(block, Command)]
    return [
        block.replace(ENDLESS, "Is there an endless loop?") if isinstance(block, str) else block
        for block in blocks
    ]


class _Run:
    """Some boxes, loaded in the order in which their downloaded file would load them."""

    def __init__(self, boxes: Boxes, wanted: list[str]) -> None:
        self.boxes = boxes
        self.names: dict[str, object] = {"__name__": "__learner__", "math": math}
        self._spaces = [self.names]
        self._marks: dict[str, Mark] = {}
        self._stopped: set[str] = set()  # These boxes did not run to their end.
        self._at_fault: set[str] = set()  # These stopped through no other box's fault.
        plain = boxes.plain()
        for box in sorted(EXERCISES, key=lambda each: each not in plain):
            if box in wanted:
                self._load(box)

    def _load(self, box: str) -> None:
        def load() -> list[float]:
            __tracebackhide__ = True
            error = run_box(box, self.boxes.texts[box], list(EXERCISES), self._spaces)
            if error is not None:
                raise error
            return []

        error = attempt(load, SECONDS).error
        if error is None:
            return
        says, shown = explain(error)
        self._marks[box] = Mark(box, shown=shown, says=says)
        self._stopped.add(box)
        if _is_own_error(error, box):
            self._at_fault.add(box)

    def mark(self, box: str) -> Mark:
        if box not in self._marks:
            self._marks[box] = mark(box, self.names.get(box), SECONDS)
        return self._marks[box]

    def faults(self, box: str) -> list[str]:
        """List the boxes that this one needs and that are wrong through their own fault."""
        return [other for other in self._failing(box) if not self._excuses(other)]

    def _failing(self, box: str) -> list[str]:
        """List the boxes whose function this one calls in vain, or whose names never loaded."""
        failing = {
            owner
            for owner, name in self.boxes.reach(box)
            if owner != box
            and (owner in self._stopped or (name == owner and not self.mark(owner).right))
        }
        return [other for other in EXERCISES if other in failing]

    def _excuses(self, box: str) -> list[str]:
        """List the boxes to mend before this one. Two that call each other both hold the fault."""
        if box in self._at_fault or not self.mark(box).written:
            return []
        return [other for other in self._failing(box) if box not in self._failing(other)]

    def helpers(self, box: str) -> list[tuple[str, str]]:
        """List the helpers that a wrong function borrows, each after the box that holds it."""
        if self.mark(box).right or self._excuses(box):
            return []
        reach = self.boxes.reach(box)
        return sorted(
            (owner, name)
            for owner, name in reach
            if (owner, owner) not in reach and self.boxes.is_function(owner, name)
        )

    def checked(self, box: str) -> Checked:
        marked = self.mark(box)
        faults = self.faults(box)
        uses = self.boxes.uses(box)
        if faults and not marked.right and self._excuses(box):
            return Checked(False, [self._mend_first(box, faults[0])], uses, waits_for=faults[0])
        blocks: list[Block] = [marked.remark] if marked.remark else []
        challenge: list[Block] = []
        if not marked.written:
            blocks.append(
                "Replace the line that raises NotImplementedError with your own code."
            )
        elif not marked.right:
            blocks += _for_the_page(evidence(marked))
        elif not marked.robust:
            challenge = _for_the_page([*evidence(marked), EXERCISES[box][0]])
        if faults and marked.right:
            blocks.append(self._mend_first(box, faults[0]))
        for owner, name in self.helpers(box):
            blocks.append(f"It calls {name} from the {owner} box, so the fault may be there.")
        return Checked(marked.right, blocks, uses, challenge)

    def _mend_first(self, box: str, other: str) -> str:
        task = "Mend" if self.mark(other).written else "Fill in"
        return f"{task} the {other} box first, because {box} depends on it."


def _is_own_error(error: BaseException, box: str) -> bool:
    """Say whether a box stopped on an import or on its syntax, which no other box can cause."""
    if isinstance(error, SyntaxError):
        return error.filename == f"your {box}"
    paths = {frame.filename for frame in traceback.extract_tb(error.__traceback__)}
    is_from_other = any(f"your {other}" in paths for other in EXERCISES if other != box)
    return isinstance(error, ImportError) and not is_from_other
