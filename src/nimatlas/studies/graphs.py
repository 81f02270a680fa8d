"""The study of games on graphs: the outcome of every node."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator

from nimatlas.claims.questions import Question
from nimatlas.claims.terms import Convention
from nimatlas.errors import InputError
from nimatlas.kinds.graph import analysis as graph
from nimatlas.kinds.graph.rules import GraphGame
from nimatlas.registry.notation import parse_game
from nimatlas.rules.files import names_edge_list
from nimatlas.store.schemas import table_of
from nimatlas.store.writing import finding_rows
from nimatlas.studies.jobs import Job, Output, Task
from nimatlas.studies.settings import Conventions, Listed, Settings


class _Source(NamedTuple):
    name: str
    text: str  # a name, or a path that any folder can use
    content: str | None  # a file's hash, so that a change to it reruns the job


def _source(text: str) -> Any:
    game = _graph(text)
    if not names_edge_list(game.name):
        return _Source(game.name, game.name, None)
    file = Path(game.name).expanduser().absolute()  # a link keeps its name, which tells the format
    file = file.parent.resolve() / file.name
    return _Source(game.name, str(file), hashlib.sha256(file.read_bytes()).hexdigest())


def _graph(text: str) -> GraphGame:
    if not isinstance(game := parse_game(text), GraphGame):
        raise InputError(f"{game} does not belong in this study, whose games are tic-tac-toe and edge lists.")
    return game


class GraphSettings(Settings):
    games: Listed[Annotated[str, AfterValidator(_source)]] = []
    conventions: Conventions = ["normal", "misere"]

    def jobs(self) -> Iterator[Job]:
        for name, text, content in map(_Source._make, self.games):
            yield GRAPH.job(name, name=name, text=text, content=content, conventions=self.conventions)


def solve_graph(
    results: Path, name: str, text: str, content: str | None, conventions: list[Convention]
) -> Output:
    game = replace(_graph(text), name=name)
    for convention in conventions:
        question = Question(convention)
        yield "findings", finding_rows(results, "graphs", graph.solve(game, question).findings)
        columns = graph.table(game, 0, len(game.nodes), question)
        yield "graph_positions", table_of("graph_positions", columns, game=name, convention=convention)


GRAPH = Task("graph", solve_graph, ("findings", "graph_positions"), megabytes=2000)
