"""The proof to read of a statement about some members of a family: each member's own proof, in turn."""

from collections.abc import Mapping, Sequence
from typing import Any

from nimatlas.algebra.formulas.shapes import both
from nimatlas.claims.arguments import Argument, Block, Board, Paragraph, Row, Section, Table
from nimatlas.claims.findings import point_text
from nimatlas.claims.prose import join, say
from nimatlas.kinds.piles.argument import splitting, values, writing
from nimatlas.kinds.piles.claims.members import MembersCertificate
from nimatlas.kinds.piles.rules.game import PileGame
from nimatlas.kinds.piles.rules.members import member

_WRITERS: dict[str, Any] = {"piles": writing, "values": values, "splitting": splitting}


def write(game: PileGame, certificate: MembersCertificate, topic: str, supports: object = None) -> Argument:
    """The certificate holds its `supports` itself."""
    points = [dict(zip(game.parameters, one.values, strict=True)) for one in certificate.members]
    proofs: list[Argument] = [
        _WRITERS[one.theorem.kind].write(member(game, point), one.theorem, certificate.sequence)
        for one, point in zip(certificate.members, points, strict=True)
    ]
    has_table = all(proof.strategy is not None for proof in proofs)
    sections, rows = [], list[Row]()
    for place, (point, proof) in enumerate(zip(points, proofs, strict=True)):
        inner = _moved(proof.sections, len(rows) if has_table else None)
        sections.append(
            Section(heading=say("The game for {}", point_text(point)), sections=inner, further=place > 0)
        )
        rows += (Row(when=both(_is(point), row.when), to=row.to) for row in proof.strategy or ())
    said = say(
        "Each of the {} games is proved by itself, with its numbers for {}. Nothing follows for others.",
        len(points),
        join(" and ", (say("${}$", letter) for letter in game.parameters)),
    )
    opening = [Section(heading="One game at a time", blocks=(Paragraph(text=said),))] if points[1:] else []
    gaps: dict[str, list[str]] = {}
    for point, proof in zip(points, proofs, strict=True):
        if proof.missing:
            gaps.setdefault(proof.missing, []).append(point_text(point))
    return Argument(
        sections=(*opening, *sections),
        strategy=tuple(rows) if has_table else None,
        board=_board(points, [proof.board for proof in proofs if proof.board]),
        missing=join(" ", (say("For {}: {}", join("; ", where), gap) for gap, where in gaps.items())) or None,
    )


def _is(point: Mapping[str, int]) -> str:
    return " and ".join(f"{letter} == {number}" for letter, number in point.items())


def _moved(sections: Sequence[Section], start: int | None) -> tuple[Section, ...]:
    """With the tables' rows linked to a strategy that has the member's rows from `start` on, or to none."""

    def linked(block: Block) -> Block:
        if not isinstance(block, Table):
            return block
        places = () if start is None else tuple(tuple(start + k for k in row) for row in block.stands_for)
        return block.model_copy(update={"stands_for": places})

    return tuple(
        one.model_copy(
            update={"blocks": tuple(map(linked, one.blocks)), "sections": _moved(one.sections, start)}
        )
        for one in sections
    )


def _board(points: Sequence[dict[str, int]], boards: Sequence[Board]) -> Board | None:
    """`and` and `or` pick out a member's number as well as its condition."""

    def by_member(name: str) -> str | None:
        formulas = [getattr(board, name) for board in boards]
        parts = (f"{_is(point)} and ({formula})" for point, formula in zip(points, formulas, strict=True))
        return " or ".join(part.removesuffix(" and (True)") for part in parts) if all(formulas) else None

    if len(boards) < len(points):
        return None
    return Board(
        parameters=points[0],
        letters=boards[0].letters,
        domain=by_member("domain") or "True",
        losing=by_member("losing"),
        value=by_member("value"),
        columns=by_member("columns"),
    )
