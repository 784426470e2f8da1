"""Choose the label and the features among a table's columns."""

from collections.abc import Sequence
from typing import NamedTuple

from .cells import folded
from .meanings import is_identifier
from .table import SavedTable, TableError, some


class Choices(NamedTuple):
    """How to read a table. Each field is the option of its name."""

    label: str | None = None
    features: Sequence[str] = ()
    exclude: Sequence[str] = ()
    categorical: Sequence[str] = ()
    positive: str | None = None
    header: int | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None


def choose(table: SavedTable, choices: Choices) -> SavedTable:
    """Return the table with its label, its features, and those named as categories."""
    named = _find(table, "features", choices.features)
    excluded = _find(table, "exclude", choices.exclude)
    categorical = _find(table, "categorical", choices.categorical)
    label = max(reversed([*table.columns]), key=lambda name: name not in excluded, default="")
    if choices.label is not None:
        (label,) = _find(table, "label", [choices.label])
    table = table._replace(label=label, excluded=excluded, categorical=categorical)
    if label in named + excluded:
        cause = "is excluded" if label in excluded else "is both the label and a feature"
        raise TableError(f"the label column {label!r} {cause}.", table, label)

    offered = [n for n in dict.fromkeys(named or table.columns) if n not in (label, *excluded)]
    features = []
    for name in offered:
        if not named and not any(table.columns[name]):
            table.notes.append(f"The column {name!r} is empty, and left out.")
        elif name not in named + categorical and is_identifier(name, table.columns[name]):
            fate = "is taken as an identifier, and left out; --features brings it back"
            table.notes.append(f"The column {name!r} {fate}.")
        else:
            features.append(name)
    if not features:
        raise TableError("no column is left to fit.", table, features=offered, exclude=())
    return table._replace(features=features)


def _find(table: SavedTable, option: str, names: Sequence[str]) -> list[str]:
    """Return the columns that an option names, as the table spells them.

    --exclude may also name a term, such as loan=unknown, which is returned as it is.
    """
    by_key = {folded(name): name for name in table.columns}
    for name in names:
        if folded(name) not in by_key and not (option == "exclude" and "=" in name):
            from difflib import get_close_matches

            near = [by_key[key] for key in get_close_matches(folded(name), by_key, 1)]
            mended = [other for other in names if other != name] + near
            message = f"--{option}: there is no column {name!r} among {some([*table.columns])}"
            raise TableError(message, None, "", **{option: mended})
    return [by_key.get(folded(name), name) for name in names]
