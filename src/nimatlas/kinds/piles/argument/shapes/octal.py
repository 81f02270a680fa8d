"""The proof for rules that are an octal game with no short formula: that of the octal game, by its period."""

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import Variable
from nimatlas.claims.arguments import Argument, Row, Section
from nimatlas.kinds.heap.argument.writing import write
from nimatlas.kinds.heap.claims import HeapCertificate, ValuePeriodicity
from nimatlas.kinds.heap.rules import HeapGame
from nimatlas.kinds.piles.argument.parts.setting import moves_said, para
from nimatlas.kinds.piles.claims.splitting import Periods, SplitCertificate
from nimatlas.kinds.piles.rules.game import PileGame


def octal_argument(game: PileGame, claim: SplitCertificate, code: str, periods: Periods) -> Argument:
    values = ValuePeriodicity(
        preperiod=periods.preperiod,
        period=periods.period,
        saltus=periods.saltus,
        cycle=periods.cycle,
        exception_count=len(periods.exceptions),
        exceptions=tuple(heap for heap, _ in periods.exceptions),
    )
    same = HeapCertificate(
        game=code, convention="normal", values=values, outcome=values, losing=None, mask=claim.mask
    )
    found, heap = write(HeapGame.read(code), same, "values"), game.variables

    def renamed(text: str) -> str:
        return Formula.parse(text, "x").at({"x": Variable(heap)}).text

    def in_its_letter(rows: tuple[Row, ...] | None) -> tuple[Row, ...] | None:
        return rows and tuple(Row(when=renamed(row.when), to=tuple(map(renamed, row.to))) for row in rows)

    said = para("These are just the moves of the octal game {}, whose heap we call $x$.", code)
    sections = [
        Section(heading="An octal game", blocks=(*moves_said(game, game.rules), said)),
        *found.sections,
    ]
    if claim.losing:
        where = para(
            "Where ${}$, a heap has the value 0, and so is P, just when ${}$.", claim.given, claim.losing
        )
        plain = para("A heap has the value 0, and so is P, just when ${}$.", claim.losing)
        sections.append(Section(heading="The P-positions", blocks=(where if claim.given else plain,)))
    board = found.board
    if board:
        texts = {key: renamed(text) for key in ("domain", "losing", "value") if (text := getattr(board, key))}
        board = board.model_copy(update={"letters": {heap: board.letters["x"]}, **texts})
        board = board.model_copy(update={"rows": in_its_letter(board.rows)})
    return Argument(
        sections=tuple(sections), strategy=in_its_letter(found.strategy), board=board, missing=found.missing
    )
