"""The report's section on pile games: Nim from its table to its proof, then a picture of each game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

import polars as pl

from nimatlas.claims.pictures import PilePicture, picture_side
from nimatlas.claims.prose import Prose, marked, say
from nimatlas.claims.terms import Convention, play_name
from nimatlas.reporting.charts.automata import draw_automaton
from nimatlas.reporting.charts.figures import new_figure
from nimatlas.reporting.charts.pictures import draw
from nimatlas.reporting.charts.piles import draw_piles
from nimatlas.reporting.exhibits import Exhibit, chart
from nimatlas.reporting.gallery import Gallery
from nimatlas.reporting.sections import anypiles, values
from nimatlas.store.findings.claims import PileRule
from nimatlas.store.findings.reader import Stored, read
from nimatlas.store.folder import Store
from nimatlas.store.pictures import decoded

Rule = Stored[PileRule]

_LISTED_TO = 15  # the largest pile in the table of triples
_SHOWN_IN_BINARY = 6


@dataclass(frozen=True)
class _Solved:
    """One game under one convention."""

    rule: Rule
    others: list[Rule]  # lemmas, invariants and refuted guesses
    p_positions: list[list[int]]  # as stored, within the picture's box

    @property
    def subjects(self) -> list[str]:
        return [f"{self.rule.game}/{self.rule.convention}/{self.rule.claim.piles}-piles"]

    def outcome(self, position: Sequence[int]) -> str:
        return "P" if list(position) in self.p_positions else "N"

    def picture(self) -> PilePicture:
        claim, shown = self.rule.claim, self.p_positions
        if claim.symmetric:
            shown = [list(order) for position in shown for order in set(permutations(position))]
        side = min(picture_side(claim.piles), max((max(position) + 1 for position in shown), default=0))
        title = (claim.name or self.rule.title) + f" under {play_name(self.rule.convention)}"
        automaton = None if claim.losing or claim.words else claim.automaton
        return PilePicture(title, claim.variables, max(side, 2), sorted(shown), automaton)


def with_status(rule: Rule) -> Prose:
    """The rule and its status, as a sentence."""
    return _rule(rule) + f" ({rule.status})."


def _rule(rule: Rule) -> Prose:
    _, line = rule.said.lines()[0]
    return line.cut(0, len(line.rstrip(".")))


def exhibits(store: Store, gallery: Gallery) -> Iterator[Exhibit]:
    games = _games(store)
    told = [key for key in games if key[0] == "nim" and key[1] in (2, 3) and key[2] == "normal"]
    if ("nim", 2, "normal") in games:
        two = games["nim", 2, "normal"]
        caption = say("With two piles, {} ", with_status(two.rule))
        caption += "The second player copies each move in the other pile."
        yield chart(gallery, caption, draw_piles(two.picture()), "Nim: two piles", two.subjects)
    if ("nim", 3, "normal") in games:
        yield from _three_piles(games["nim", 3, "normal"], gallery)
        if ("nim", 3, "misere") in games:
            yield _misere(games["nim", 3, "normal"], games["nim", 3, "misere"])
    yield from anypiles.bouton(store)
    for number, solved in enumerate(solved for key, solved in games.items() if key not in told):
        picture, rules = solved.picture(), marked("code", solved.rule.claim.rules)
        caption = say("{}: {} Rules: {}", picture.title, with_status(solved.rule), rules)
        heading = None if number else "Each game's P-positions"
        yield chart(gallery, caption, draw_piles(picture), heading, solved.subjects)
    yield from values.exhibits(store)
    yield from anypiles.exhibits(store)
    yield from _splitting(store, gallery)


def _splitting(store: Store, gallery: Gallery) -> Iterator[Exhibit]:
    """Each game that splits heaps, with its first finding and the picture that is stored for that."""
    rules = [rule for rule in read(store, PileRule, study="piles") if rule.claim.splits]
    firsts = {(rule.game, rule.convention): rule for rule in reversed(rules)}
    for number, rule in enumerate(reversed(firsts.values())):
        for kind, data in store.scan("pictures").filter(id=rule.id).select("kind", "data").collect().rows():
            if picture := decoded(kind, data):
                title = (rule.claim.name or rule.title) + f" under {play_name(rule.convention)}"
                caption = say("{}: {} Rules: {}", title, with_status(rule), marked("code", rule.claim.rules))
                yield chart(gallery, caption, draw(picture), None if number else "Games that split heaps")


def _games(store: Store) -> dict[tuple[str, int, Convention], _Solved]:
    groups: dict[tuple[str, int, Convention], list[Rule]] = {}
    for finding in read(store, PileRule, study="piles"):
        if not (finding.claim.splits or finding.claim.parameters) and finding.claim.sequence != "values":
            groups.setdefault((finding.game, finding.claim.piles, finding.convention), []).append(finding)
    piles, games = pl.col("piles").list, {}
    for (game, count, convention), (rule, *others) in groups.items():
        rows = store.scan("p_positions").filter(
            piles.len() == count, piles.max() < picture_side(count), game=game, convention=convention
        )
        games[game, count, convention] = _Solved(rule, others, rows.collect()["piles"].to_list())
    return games


def _three_piles(nim: _Solved, gallery: Gallery) -> Iterator[Exhibit]:
    top = min(_LISTED_TO, max(position[-1] for position in nim.p_positions))
    distinct = [(a, b, c) for a, b, c in nim.p_positions if 0 < a < b < c <= top]
    rows: tuple[tuple[object, ...], ...] = tuple(
        (least, ";  ".join(f"{a} {b} {c}" for a, b, c in distinct if a == least))
        for least in sorted({a for a, _, _ in distinct})
    )
    caption = f"The {len(distinct)} P-positions with three distinct piles within 1..{top}."
    yield Exhibit(caption, header=("smallest pile", "P-positions"), rows=rows, heading="Nim: three piles")
    caption = "Nim on three piles: the pattern of the whole box repeats in its parts."
    yield chart(gallery, caption, draw_piles(nim.picture()), subjects=nim.subjects)
    if lemmas := [lemma for lemma in nim.others if lemma.claim.given]:
        rows = tuple(
            (say("${}$", lemma.claim.given), say("${}$", lemma.claim.losing or ""), lemma.status)
            for lemma in lemmas
        )
        caption = "Special cases, each for piles of any size."
        yield Exhibit(caption, header=("given", "P exactly when", "status"), rows=rows)
    if refuted := [guess for guess in nim.others if guess.status == "refuted"]:
        guesses = tuple(
            (_rule(guess), guess.fitted, " ".join(map(str, (guess.counterexample or {}).values())))
            for guess in refuted
        )
        caption = "Each guess fitted the small table, and a larger one refuted it."
        header = ("guess", "fitted on", "least counterexample")
        yield Exhibit(caption, header=header, rows=guesses, heading="Nim: the refuted guesses")
    if distinct:
        yield _binary_columns(nim, distinct)
    if nim.rule.status == "proved" and (automaton := nim.rule.claim.automaton):
        figure = new_figure(2.6)
        draw_automaton(figure, automaton, nim.rule.claim.variables)
        caption = "This automaton was learned from the table. " + nim.rule.evidence
        yield chart(gallery, caption, figure, "Nim: the proof", [nim.rule.id])


def _binary_columns(nim: _Solved, distinct: list[tuple[int, int, int]]) -> Exhibit:
    """Some P-positions, each beside the position with one more token in its largest pile."""
    chosen = distinct[:: max(1, len(distinct) // _SHOWN_IN_BINARY * 2)][: _SHOWN_IN_BINARY // 2]
    positions = [[a, b, c + more] for a, b, c in chosen for more in (0, 1)]
    width = max(position[-1] for position in positions).bit_length()
    digits = [[f"{pile:0{width}b}" for pile in position] for position in positions]
    sums = (" ".join(str(column.count("1")) for column in zip(*piles, strict=True)) for piles in digits)
    rows = (
        *((say("pile ${}$", "abc"[k]), *(" ".join(piles[k]) for piles in digits)) for k in range(3)),
        ("column sums", *sums),
        ("outcome", *map(nim.outcome, positions)),
    )
    header = ("position", *(" ".join(map(str, position)) for position in positions))
    caption = say("The piles in binary. The rule: {}.", nim.rule.claim.words or with_status(nim.rule))
    return Exhibit(
        caption, header=header, rows=rows, heading="Nim: the binary columns", subjects=(nim.rule.id,)
    )


def _misere(normal: _Solved, misere: _Solved) -> Exhibit:
    changed = sorted(set(map(tuple, normal.p_positions)) ^ set(map(tuple, misere.p_positions)))
    rows = tuple((" ".join(map(str, at)), normal.outcome(at), misere.outcome(at)) for at in changed)
    caption = f"In the box, just {len(rows)} positions change their outcome. Under misère play, "
    caption += with_status(misere.rule)
    return Exhibit(caption, header=("position", "normal", "misère"), rows=rows, heading="Nim: misère play")
