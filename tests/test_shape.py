"""Functions fit in the head, and a name has one meaning."""

import ast
import re
from collections import Counter

from tests.running import ROOT

MOST_BRANCHES = 18  # those of tomllib's worst function
TREES = {
    path.relative_to(ROOT): ast.parse(path.read_text(encoding="utf-8"))
    for package in ("logreg_ref", "quiz")
    for path in (ROOT / package).rglob("*.py")
}


def branches(node):
    match node:
        case ast.BoolOp():
            return len(node.values) - 1
        case ast.comprehension():
            return 1 + len(node.ifs)
    choices = ast.If, ast.IfExp, ast.For, ast.While, ast.ExceptHandler, ast.match_case
    return isinstance(node, choices)


def repeated(names):
    return [name for name, count in Counter(names).items() if count > 1]


def test_no_function_has_too_many_branches():
    for path, tree in TREES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef):
                assert 1 + sum(map(branches, ast.walk(node))) <= MOST_BRANCHES, (
                    path,
                    node.name,
                )


def test_no_type_name_has_two_meanings():
    names = (
        node.name if isinstance(node, ast.ClassDef) else ast.unparse(node.targets[0])
        for tree in TREES.values()
        for node in tree.body
        if isinstance(node, ast.ClassDef | ast.Assign)
    )
    assert repeated(name for name in names if re.fullmatch("[A-Z][a-z][A-Za-z]*", name)) == []


def test_no_file_name_has_two_meanings():
    """A command's file is named after the command."""
    assert repeated(p.stem for p in TREES if "cli" not in p.parts and p.stem[0] != "_") == []


def test_only_the_table_of_kinds_asks_a_part_for_its_kind():
    asks = re.compile(r"\bpart\.(kind|entry|is_derivation|is_choice)\b")
    grader = (p for p in TREES if p.parts[1] in ("maths", "reader", "names", "graders"))
    found = [p.name for p in grader if asks.search((ROOT / p).read_text(encoding="utf-8"))]
    assert found == ["kinds.py"]
