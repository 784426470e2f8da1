"""What a table's words mean: a success, an identifier, a unit."""

import re

from .cells import Cells, folded, identity, present

YES = """yes true pass passed success successful positive pos + present admit admitted accept
    accepted approved correct right win won ○ ◯ ✓ ✔ ✅
    성공 합격 통과 승인 찬성 승 승리 네 예 참 있음 유 是 はい"""
NO = """no false fail failed failure negative neg absent reject rejected denied declined wrong
    nein nee nej non não нет 실패 탈락 아니요 아니오 음성 없음 否 いいえ"""
NEGATIONS = "not no non un in im ir il dis didnot 불 미 비 不"

# What a row may stand for. Each names an identifier, alone or with a word such as "no".
OWNERS = (
    "row|obs|observation|case|record|serial|seq|sequence|roll|sample|respondent"
    "|student|subject|participant|patient|person|employee|member|user|customer"
)
IDENTIFIER = (
    rf"(.* )?(id|uuid|identifier)( no| number| code)?|id .*|({OWNERS}) ?(id|no|num|number|names?)?"
    r"|(s|sl|sr) no|[psu]id|index|idx|no|nr|name|.*(번호|학번|순번|연번|아이디|이름|성명)"
)
WITH_UNIT = r"[-+]?\d+(?:[.,]\d+)? ?([^\d\s.,+-]\D*)"


def success_among(values: Cells) -> str:
    """Return the value that says yes, or is not denied, or else is larger or later.

    >>> [success_among(pair) for pair in (["O", "X"], ["paid", "unpaid"], ["B", "M"])]
    ['O', 'paid', 'M']
    """
    bare = {value: "".join(filter(str.isalnum, folded(value))) for value in values}
    denials = {prefix + word for word in bare.values() for prefix in NEGATIONS.split()}
    if "o" in bare.values():
        denials.add("x")

    def rank(value: str) -> tuple[bool, bool, tuple[float, str]]:
        says_no = folded(value) in NO.split() or bare[value] in denials
        return folded(value) in YES.split(), not says_no, identity(value)

    return max(values, key=rank)


def is_identifier(name: str, cells: Cells) -> bool:
    """Say whether a column is named as one, has no fractions, and repeats no value.

    >>> [is_identifier(name, ["1", "2"]) for name in ("PassengerId", "Obs#", "dose", "lipid")]
    [True, True, False, False]
    """
    first = present(cells[:100])  # most columns fail here, which spares the slow patterns
    if len(set(first)) < len(first) or any(identity(cell)[0] % 1 > 0 for cell in first):
        return False
    words = re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])|(?<![A-Za-z])(?=ID)", " ", name))
    named = name == "#" or re.fullmatch(IDENTIFIER, folded(" ".join(words)))
    return bool(named) and len(set(present(cells))) == len(present(cells))


def shared_unit(cells: Cells) -> str:
    """Return the kg of 60kg and 61 kg. The th of 4th and 5th is no unit."""
    units = {match[1] if (match := re.fullmatch(WITH_UNIT, c)) else "" for c in set(cells)}
    return units.pop() if len(units) == 1 < len(set(cells)) and units != {"th"} else ""
