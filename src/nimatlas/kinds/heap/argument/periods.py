"""Why a heap game's nim-values go on repeating: the argument for its sort of rule, with its own numbers."""

from collections.abc import Sequence
from itertools import count

from nimatlas.argument.heaps.cases import paragraph
from nimatlas.claims.arguments import Block, Lines, Section
from nimatlas.claims.prose import say
from nimatlas.kinds.heap.claims import ValuePeriodicity
from nimatlas.kinds.heap.rules import HeapGame
from nimatlas.kinds.subtraction.argument.games import ranged


def for_ever(game: HeapGame, claim: ValuePeriodicity, values: Sequence[int] | None) -> tuple[Section, int]:
    """With the number of heaps whose values it uses. `values` has them, unless they are many."""
    argue = {"octal": _octal, "all but": _all_but, "powers": _powers}[game.rule]
    blocks, heaps = argue(game, claim, values)
    return Section(heading="The period holds for ever", blocks=tuple(blocks)), heaps


def _octal(game: HeapGame, claim: ValuePeriodicity, _: object) -> tuple[list[Block], int]:
    (q, p), t = claim.periodicity, len(game.numbers) - 1
    s = max(q, 1)
    end = 2 * s + p + t
    heap = "the larger heap that it leaves" if game.splits else "the heap that it leaves"
    lines = (
        say(
            "A move from ${}$ leaves at least {:,} tokens, so {} has a size ${}$. Make that ${}$, which is "
            "at "
            "least {:,} and less than $x$. This is a move from $x$, and by induction it has the same value.",
            *(f"x + {p}", end + p - t, heap, f"b >= {s + p}", f"b - {p}", s),
        ),
        say(
            "A move from $x$ leaves at least {:,} tokens, so {} has a size $b$ with ${}$. Make that ${}$. "
            "This is "
            "a move from ${}$, and by induction it has the same value.",
            *(end - t, heap, f"{s} <= b < x", f"b + {p}", f"x + {p}"),
        ),
    )
    return [
        paragraph(
            "This is Guy and Smith's argument. The table has ${}$ = $G(x)$ for ${}$. Now let ${}$, and "
            "suppose "
            "that the equation holds from heap {:,} up to ${}$. A move takes at most {} token{}.",
            *(f"G(x + {p})", f"{q} <= x < {end}", f"x >= {end}", q, "x - 1", t, "s" * (t != 1)),
        ),
        Lines(lines=lines),
        paragraph(
            "So the options of $x$ and of ${}$ have the same values, and hence the same mex.", f"x + {p}"
        ),
    ], end + p


def _all_but(
    game: HeapGame, claim: ValuePeriodicity, values: Sequence[int] | None
) -> tuple[list[Block], int]:
    (q, p), gain, m = claim.periodicity, claim.saltus, game.numbers[-1]
    x, seen = q + p + 2 * m + 1, ""  # where the checker has seen it
    if values:

        def far(x: int) -> set[int]:
            return set(values[: x - m])

        x = next(x for x in count(q + m) if far(x + p) == {*range(gain), *(value + gain for value in far(x))})
        seen = say(
            " Indeed ${}$ {}, and ${}$ holds {}.",
            f"A({x})",
            f"holds {ranged(far(x))}" if far(x) else "is empty",
            f"A({x + p})",
            ranged(far(x + p)),
        )
    return [
        paragraph(
            "Every heap below ${}$ is an option of $x$. Let $A(x)$ be the set of their values. Then $G(x)$ "
            "and "
            "$A(x + 1)$ depend only on $A(x)$ and on the values of the {} heaps before $x$. At $x$ = {:,} "
            "the table "
            "shows two things.",
            *(f"x - {m}", m, x),
        ),
        Lines(
            lines=(
                say(
                    "The {} values before heap ${}$ are those before heap $x$, each plus {}.",
                    m,
                    f"x + {p}",
                    gain,
                ),
                say(
                    "${}$ consists of the numbers below {}, and of each member of $A(x)$ plus {}.{}",
                    f"A(x + {p})",
                    gain,
                    gain,
                    seen,
                ),
            )
        ),
        paragraph(
            "So the options of ${}$ have every value below {}, and beyond that just the values of the "
            "options of $x$, "
            "each plus {}. Hence ${}$ = ${}$, and both things are true again at $x + 1$. By induction the "
            "equation "
            "holds from there on, and the table has it from heap {:,}.",
            *(f"x + {p}", gain, gain, f"G(x + {p})", f"G(x) + {gain}", q),
        ),
    ], x + p


def _powers(game: HeapGame, claim: ValuePeriodicity, _: object) -> tuple[list[Block], int]:
    p, base, powers = claim.period, game.numbers[0], [1]
    while powers[-1] * base % p not in [power % p for power in powers]:
        powers.append(powers[-1] * base)
    remainders = ", ".join(str(power % p) for power in powers)
    return [
        paragraph(
            "Modulo {}, the moves up to {:,} have the remainder{} {}. The next, {:,}, has {} again, and each "
            "remainder fixes the next. So from every heap ${}$ the moves have just these remainders.",
            *(p, powers[-1], "s" * (len(powers) > 1), remainders, powers[-1] * base, powers[-1] * base % p),
            f"x >= {powers[-1]}",
        ),
        paragraph(
            "The table has ${}$ = $G(x)$ for ${}$. For a larger $x$, suppose that below ${}$ each value "
            "depends only on "
            "the heap's remainder. The options of $x$ and of ${}$ have the same remainders, so the same "
            "values and "
            "the same mex.",
            *(f"G(x + {p})", f"x < {powers[-1]}", f"x + {p}", f"x + {p}"),
        ),
    ], powers[-1] + p
