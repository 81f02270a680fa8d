"""What a pile game's player says of a position that no table and no theorem reaches."""

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.analysis.theorems import solve_command, way_out
from nimatlas.errors import InputError, TooLarge, shortened
from nimatlas.kinds.piles.rules.game import PileGame, Position
from nimatlas.kinds.piles.rules.moves import spelled


def unproved(game: PileGame, limit: TooLarge, misere: bool = False, values: bool = False) -> TooLarge:
    """`solve` makes the search that has just failed, so the message says what can take it further."""
    options = ["--piles", str(game.piles)] * (game.resizable and not game.splits)
    options += ["--misere"] * misere + ["--sequence", "values"] * values
    what = "this game's nim-values, so they need" if values else "this game, so it needs"
    region = "" if game.splits else "it may succeed where --given bounds some piles, and "
    return TooLarge(
        f"No rule was proved for {what} a table. {limit} {way_out(solve_command(game, *options))}\n"
        f"That is the search that has just failed. But {region}`check` may prove a formula of your own."
    )


def require_within(game: PileGame, region: str | None, state: Position) -> None:
    """A theorem on a region says nothing of a position outside it."""
    if region and not Formula.parse(region, game.variables)(**dict(zip(game.variables, state, strict=True))):
        raise TooLarge(
            f"The certificate is only for positions with {shortened(region)}, unlike {spelled(state)}."
        )


def require_count(game: PileGame, count: int, any_number: bool) -> None:
    if count != game.piles and not any_number:
        expected = f"at most {game.piles}" if game.resizable else game.piles
        raise InputError(f"A position of {game} has {expected} piles, and this one has {count}.")
