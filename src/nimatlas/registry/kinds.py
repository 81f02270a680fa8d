"""The kinds of game. Each is the package `nimatlas.kinds.NAME`, whose stages are imported when first used."""

from importlib import import_module
from pathlib import Path
from typing import Any, Literal

KINDS = ("graph", "piles", "chomp", "heap", "subtraction", "family", "multifamily", "lengths", "anypiles")
"""In the order in which they are offered a game's text. The last two have no notation, and the three before
them take every list of moves."""

ENTRIES = {
    "rules": "game",
    "notation": "parser",
    "claims": "certificate",
    "prove": "checker",
    "statement": "wording",
    "analysis": "questions",
    "player": "perfect",
    "argument": "writing",
    "lean": "export",
}
"""A stage is a module. Where it has grown into a package, the registry enters it by this module."""

LOADERS = {
    "nimatlas.registry.analyses": ("analysis", "player"),
    "nimatlas.registry.notation": ("notation", "rules"),
    "nimatlas.registry.certificates": ("claims",),
    "nimatlas.registry.checking": ("prove",),
    "nimatlas.registry.verification": ("statement",),
    "nimatlas.registry.arguments": ("argument",),
    "nimatlas.registry.lean": ("lean",),
}
"""The stages that each module of the registry imports by name. A job's source hash follows these too."""

Option = Literal["solve --to", "solve --given", "plot --given", "table without --to", "move --certificate"]

_FOLDER = Path(__file__).parents[1] / "kinds"


def takes(kind: str, option: Option) -> bool:
    """Whether the kind's package lists this among its `OPTIONS`."""
    return option in getattr(import_module(f"nimatlas.kinds.{kind}"), "OPTIONS", ())


def certificates(kind: str) -> tuple[str, ...]:
    """The `CERTIFICATES` that the kind's package lists: what the key "kind" of its files may say."""
    return getattr(import_module(f"nimatlas.kinds.{kind}"), "CERTIFICATES", ())


def entry(kind: str, name: str, part: str = "") -> str | None:
    """The module for one stage of a kind, if it has that stage. One named `part` comes first.

    >>> entry("graph", "analysis"), entry("heap", "analysis"), entry("graph", "prove")
    ('nimatlas.kinds.graph.analysis', 'nimatlas.kinds.heap.analysis.questions', None)
    >>> entry("lengths", "prove", "ward")
    'nimatlas.kinds.lengths.prove.ward'
    """
    if (_FOLDER / kind / name / f"{part}.py").is_file():
        return f"nimatlas.kinds.{kind}.{name}.{part}"
    if (_FOLDER / kind / f"{name}.py").is_file():
        return f"nimatlas.kinds.{kind}.{name}"
    is_package = (_FOLDER / kind / name / f"{ENTRIES.get(name)}.py").is_file()
    return f"nimatlas.kinds.{kind}.{name}.{ENTRIES[name]}" if is_package else None


def stage(kind: str, name: str, part: str = "") -> Any:
    """That module, imported, or None."""
    module = entry(kind, name, part)
    return module and import_module(module)
