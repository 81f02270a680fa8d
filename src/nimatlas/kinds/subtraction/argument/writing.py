"""The proof to read of a theorem about one subtraction game.

>>> import nimatlas
>>> claim = nimatlas.solve("1,3,4").certificate
>>> [(row.when, *row.to) for row in write(Subtraction((1, 3, 4)), claim, "outcome").strategy or ()]
[('x % 7 in (1, 3)', 'x - 1'), ('x % 7 in (4, 6)', 'x - 4'), ('True', 'x - 3')]
"""

from nimatlas.algebra.verdict import NotProved
from nimatlas.argument.heaps.cases import play_ends
from nimatlas.argument.heaps.views import letters_of
from nimatlas.claims.arguments import Argument, Board
from nimatlas.claims.record import ConjectureCertificate, basis_of
from nimatlas.kinds.subtraction.argument.example import example
from nimatlas.kinds.subtraction.argument.formulas import formula_section, table_formula
from nimatlas.kinds.subtraction.argument.games import OneGame
from nimatlas.kinds.subtraction.claims import SetCertificate
from nimatlas.kinds.subtraction.prove.strategy import check_strategy
from nimatlas.kinds.subtraction.rules import Subtraction

_SHORT = 200  # characters of a formula that is repeated in the proof


def write(
    game: Subtraction, claim: SetCertificate | ConjectureCertificate[SetCertificate], topic: str
) -> Argument:
    certificate, conjecture = basis_of(claim)
    outcomes = (claim.sequence if isinstance(claim, ConjectureCertificate) else topic) == "outcome"
    misere, lengths = (
        claim.convention == "misere",
        certificate.patterns["outcome" if outcomes else "values"].periodicity,
    )
    proof = OneGame(game.moves, misere, outcomes, lengths)
    try:
        if proof.rows:
            check_strategy(game.moves, misere, lengths, proof.rows)
    except NotProved:
        proof.drop_strategy()
    stated = certificate.losing if outcomes and not conjecture else None
    shown = stated if stated and proof.case and len(stated) <= _SHORT else None
    sections, missing = [play_ends(outcomes, misere), *proof.sections(0, shown)], [proof.missing]
    if conjecture:
        section, unshown = formula_section(conjecture, lengths, outcomes)
        sections, missing = [*sections, section], [*missing, unshown]
    letters = letters_of(proof.case.sheet if proof.case else None)
    worked, heap = example(game, misere, outcomes, proof.rows, {}, letters)
    table = table_formula(proof.symbols, lengths) if proof.symbols else None
    losing = certificate.losing or (table and f"({table}) == 0")
    return Argument(
        sections=(*sections, worked),
        strategy=tuple(proof.rows) or None,
        board=Board(letters={"x": heap}, losing=losing, value=None if outcomes else table)
        if losing
        else None,
        missing=left_to_checker(missing),
    )


def left_to_checker(steps: list[str | None]) -> str | None:
    some = [step for step in steps if step]
    return f"only the checker has seen {'; '.join(some)}." if some else None
