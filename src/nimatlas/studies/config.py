"""Read a config file. A study that it leaves out is not run: nothing is merged in from the defaults."""

import difflib
from collections.abc import Hashable
from contextlib import chdir
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from nimatlas.errors import InputError, quoted
from nimatlas.studies.atlas import AtlasSettings
from nimatlas.studies.chomp import ChompSettings
from nimatlas.studies.commas import refuse_cut_text
from nimatlas.studies.conjectures import Conjectures
from nimatlas.studies.families import FamilySettings
from nimatlas.studies.graphs import GraphSettings
from nimatlas.studies.heap import HeapSettings
from nimatlas.studies.jobs import Job
from nimatlas.studies.learning.jobs import LearningSettings
from nimatlas.studies.piles import PileSettings
from nimatlas.studies.proofs import followers
from nimatlas.studies.settings import Settings
from nimatlas.studies.subtraction import SubtractionSettings
from nimatlas.studies.trees import TreeSettings

LARGEST_FILE = 1_000_000  # bytes
DEEPEST = 20  # levels of lists and keys
MOST_REPEATED = 100_000  # values that aliases stand for


class Config(Settings):
    subtraction: SubtractionSettings = SubtractionSettings()
    families: FamilySettings = FamilySettings()
    atlas: AtlasSettings = AtlasSettings()
    heaps: HeapSettings = HeapSettings()
    piles: PileSettings = PileSettings()
    chomp: ChompSettings = ChompSettings()
    graphs: GraphSettings = GraphSettings()
    trees: TreeSettings = TreeSettings()
    learning: LearningSettings = LearningSettings()
    conjectures: Conjectures = Conjectures([])
    lean: bool = False  # no study: whether Lean checks each study's theorems

    def jobs(self) -> dict[str, list[Job]]:
        """The jobs of each study. A theorem that two studies ask for is one job, listed under both."""
        pairs = self.atlas.pair_jobs(self.families.valued)
        theorems = list(self.atlas.theorem_jobs().values())
        shared: dict[str, list[Any]] = {"families": [pairs], "atlas": [pairs], "subtraction": [theorems]}
        shared["conjectures"] = [theorems]
        studies = {name: list(value.jobs(*shared.get(name, ()))) for name, value in self if name != "lean"}
        return {study: [*jobs, *followers(jobs, self.lean)] for study, jobs in studies.items()}

    def shareable(self, study: str) -> set[str]:
        """The ids of this study's findings that the atlas and another study can both prove."""
        games = {"families": self.families.valued, "atlas": self.atlas.pair_families}.get(study, ())
        theorems = self.atlas.theorem_jobs() if study in ("atlas", "subtraction", "conjectures") else {}
        return {f"{game}/normal/values" for game in games} | theorems.keys()


class _Loader(yaml.BaseLoader):
    """Every scalar stays as it was typed, keys ignore letter case, and no key hides another."""

    def __init__(self, stream: bytes) -> None:
        super().__init__(stream)
        self._depth = self._values = self._repeated = 0
        self._sizes: dict[yaml.Node, int] = {}

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        """Aliases of aliases let ten lines stand for more values than memory holds."""
        self._depth, before, line = self._depth + 1, self._values, self.line + 1
        if self._depth > DEEPEST:
            raise InputError(f"it is nested more than {DEEPEST} deep, which is the limit.")
        node = super().compose_node(parent, index)
        self._depth -= 1
        self._repeated += self._sizes.get(node, 0)  # only an alias gives a node that has been seen
        self._values = before + self._sizes.setdefault(node, self._values - before + 1)
        if self._repeated > MOST_REPEATED:
            raise InputError(
                f"by line {line} its aliases repeat more than the limit of {MOST_REPEATED:,} values."
            )
        return node

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        mapping: dict[Hashable, Any] = {}
        for key_node, value_node in node.value:
            key = str(self.construct_object(key_node, deep=True)).lower()
            if key in mapping:
                raise yaml.MarkedYAMLError(
                    problem=f"{quoted(key)} is given twice", problem_mark=key_node.start_mark
                )
            mapping[key] = self.construct_object(value_node, deep=True)
        nodes = (value for _, value in node.value)
        refuse_cut_text(dict(zip(map(str, mapping), nodes, strict=True)), node.flow_style)
        return mapping


def read_config(file: Path) -> Config:
    if not file.is_file():
        raise InputError(
            f"There is no config file {file}. Write one with `nimatlas init`, "
            "or name quick, deep, frontier or records."
        )
    if file.stat().st_size > LARGEST_FILE:
        raise InputError(f"{file} is larger than the limit of {LARGEST_FILE:,} bytes for a config.")
    try:
        text = file.read_bytes()
        with chdir(file.parent):  # a file that the config names is looked for beside it
            config = Config.model_validate(yaml.load(text, _Loader) or {})
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(
            f"{file}, line {line}: {error.problem}. "
            "In YAML, indent with plain spaces, give each key once, put games and conditions in quotes, "
            "and start a title with #."
        ) from None
    except ValidationError as error:
        faults = sorted(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise InputError(f"{file}: {_explained(faults[0])}") from None
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):  # or an escape past Unicode
        raise InputError(f"{file} is not plain YAML text: save it as UTF-8.") from None
    if not any(config.jobs().values()):
        raise InputError(f"{file} asks for nothing. `nimatlas init` writes a config to start from.")
    return config


def _explained(fault: ErrorDetails) -> str:
    parts = (f"[{part + 1}]" if isinstance(part, int) else part for part in fault["loc"])
    place = ".".join(parts).replace(".[", "[")
    match fault["type"]:
        case "extra_forbidden":
            keys = _keys_at([part for part in fault["loc"][:-1] if isinstance(part, str)])
            close = difflib.get_close_matches(str(fault["loc"][-1]), keys, 1)
            hint = f" Did you mean {close[0]}?" if close else ""
            return f"unknown key {place}.{hint} The keys there are: {', '.join(keys)}."
        case "value_error":
            return f"{place}: {fault['ctx']['error']}"
        case "missing":
            return f"{place} is missing: add it."
        case "model_type":
            found = quoted(fault["input"])
            return f"{place or 'the file'} should hold keys and values, not {found}. See `nimatlas init`."
    return f"{place} is {quoted(fault['input'])}: {fault['msg'].replace('Input', 'it').split(', unable')[0]}."


def _keys_at(path: list[str]) -> list[str]:
    """The keys allowed under a path of keys, from the config's JSON schema."""
    schema = Config.model_json_schema()
    node = schema
    for key in path:
        node = node["properties"][key]
        while "properties" not in node:
            node = (
                schema["$defs"][node["$ref"].split("/")[-1]]
                if "$ref" in node
                else node.get("items") or node["anyOf"][0]
            )
    return list(node["properties"])
