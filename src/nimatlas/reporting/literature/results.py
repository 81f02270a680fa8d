"""Which of our findings each source has.

A result is listed only where the source is known to have it, so a finding with no citation may well be
known too. A pattern must match the whole of a finding's id, which is game/convention/topic.
"""

from collections.abc import Callable
from typing import NamedTuple

from nimatlas.reporting.literature.classical import CLASSICAL


class Result(NamedTuple):
    source: str
    ids: str  # a regular expression
    note: str  # a template for `claims.prose.say`
    when: Callable[..., bool] | None = None  # of the numbers that the pattern captures
    saying: str = ""  # words that the finding's statement must have


_EITHER = "normal/(?:outcome|values)"
_PILES = r"normal/\d+-piles/outcome"
_ONE_HEAP = "normal/1-piles/(?:outcome|values)"
_VALUES = r"normal/\d+-piles/values"
_ANY = r"any-piles/(?:outcome|proved-sizes-\w+)"
_PAIR = r"(\d+),(\d+),[a-z]/normal/values"
_FOUR_MOVES = r"a,2a\+1,3a,c/normal/values/given .*a % 2 == 1 and c % 2 == 1.*"
_MOVE = r"[0-9a-z+-]+"
_ONE_B_C = "Said to solve ${{1,b,c}}$ for the outcomes, which is not confirmed."
_WARD = ".*/normal/ward(?:/counterexample|-attacked|-swept)?"

RESULTS = (
    # Subtraction games
    Result("ferguson", "1,2,3/normal/outcome", "Section 1.3 has these P-positions."),
    Result("ferguson", "1,3,4/normal/outcome", "Section 1.4 has these P-positions."),
    Result("gasarch", "1,(?:2,3|3,4)/normal/outcome", "Has these P-positions, as wins for Player II."),
    Result("gasarch", r"1,([a-z]),\1\+1/normal/outcome", "Sets this family as an exercise."),
    Result("miklos-post", rf"1,{_MOVE},{_MOVE}/normal/outcome", _ONE_B_C),
    Result("miklos-post", "1,b,c/normal/values", _ONE_B_C),
    Result(
        "ward",
        "1,b,c/normal/values",
        "Reports that Paulhus and Fink derived the periods of three moves of which the least is 1.",
    ),
    Result("ho", "1,b,c/normal/values", "Tables 1 to 3 treat cases of this family."),
    Result("zhang", "1,b,c/normal/values", "Remark 4 corrects Ho's Tables 1 to 3."),
    Result(
        "miklos-post",
        rf"([a-z]),2\1\+1,3\1\+1/{_EITHER}",
        "Has the period of the outcomes of every ${{a,b,a+b}}$, of which this family is a part.",
    ),
    Result(
        "miklos-post",
        rf"([a-z]),([a-z]),\1\+\2/{_EITHER}(?:/given .*)?",
        "Has the period of the outcomes of every ${{a,b,a+b}}$.",
    ),
    Result(
        "larsson-manabe",
        r"(?:[a-z],[a-z],[a-z]\+[a-z]|([a-z]),2\1\+1,3\1\+1)/normal/values(?:/given .*)?",
        "Has the nim-values of ${{a,b,a+b}}$ for coprime $a$ and $b$ with $2*a < b < 3*a$.",
    ),
    Result("ho", r"([a-z]),2\1\+1,3\1/normal/values", "Theorem 5 treats this family for odd parameters."),
    Result(
        "althofer-bultermann",
        r"([a-z]),4\1,12\1\+1,16\1\+1/normal/outcome",
        "Has the cubic period only for parameters up to 26.",
    ),
    Result(
        "huddy-jones-shelton",
        f"a,b/{_EITHER}",
        "Uses the nim-values of ${{a,b}}$ to say when a third move is redundant.",
    ),
    Result("zhang", f"a,2a,c/{_EITHER}", "Proposition 3.1 has the nim-values of this family."),
    Result("zhang", rf"a,a\+1,c/{_EITHER}", "Theorem 1.4 covers a third move added to consecutive moves."),
    Result(
        "zhang",
        _PAIR,
        "Theorem 1.4: for this pair, preperiod and period are linear in a large third move, by residue.",
        lambda a, b: a == 1 or b in (2 * a, a + 1),
    ),
    Result(
        "zhang",
        _PAIR,
        "Conjecture 1.3, as reported: preperiod and period are linear in a large added move, by residue. "
        "It stands for pairs, and is reported false for a fixed triple (arXiv:2611.31336, 2611.28065).",
        lambda a, b: a > 1 and b not in (2 * a, a + 1),
    ),
    Result("manabe", _PAIR, CLASSICAL["manabe"].statement, lambda a, b: a > 1),
    Result("zhang", _FOUR_MOVES, "Remark 7 observes the period 2 in a bounded range of this family."),
    Result("yonezu", _FOUR_MOVES, "Claims this period and preperiod for odd $a$ and $c$, with $c$ large."),
    Result("ward", _WARD, CLASSICAL["ward"].statement),
    Result("moriwaki", _WARD, "Reported to prove the divisibility on infinitely many regions."),
    Result(
        "oeis-a389689",
        r"all subsets of 1\.\.\d+/normal/outcome",
        "Has the longest period for each largest move up to 23.",
    ),
    Result(
        "oeis-a389690",
        r"all subsets of 1\.\.\d+/normal/values",
        "Has the longest period for each largest move up to 22.",
    ),
    Result(
        "flammenkamp-thesis",
        r"all subsets of 1\.\.(\d+)/normal/outcome",
        "Has record periods for largest moves up to 30, as others quote it.",
        lambda largest: largest > 23,
    ),
    # Other games on one heap
    Result("guy-smith", rf"0\.(?:77|137|07)/{_EITHER}", "Has the nim-values and their period."),
    Result("oeis-a002186", rf"0\.77/{_EITHER}", "Lists the nim-values."),
    Result("sibert-conway", r"0\.77/misere/outcome", "Solves misère Kayles for all positions."),
    Result("oeis-a002187", rf"0\.137/{_EITHER}", "Lists the nim-values, with the period 34."),
    Result("oeis-a002187", rf"0\.07/{_EITHER}", "Lists the nim-values, each one heap earlier."),
    Result("gangolli-plambeck", rf"0\.(?:16|56|127|376)/{_EITHER}", "Has the period of the nim-values."),
    Result("oeis-a071464", rf"0\.127/{_EITHER}", "Lists the nim-values from heap 1, with the period 4."),
    Result("oeis-a071436", rf"0\.56/{_EITHER}", "Lists the nim-values from heap 1, with the period 144."),
    Result(
        "octal-games",
        r"0\.(?:16|45|156|165|354|356|376|644)/normal/values",
        "Has this preperiod and period.",
    ),
    Result("oeis-a046695", rf"0\.6/{_EITHER}", "Lists the nim-values."),
    Result("oeis-a071433", rf"0\.37/{_EITHER}", "Lists the nim-values from heap 1."),
    Result("oeis-a071074", rf"0\.7777/{_EITHER}", "Lists the nim-values."),
    Result("oeis-a002188", f"grundy/{_EITHER}", "Lists the nim-values."),
    Result("oeis-a014586", f"squares/{_EITHER}", "Lists the nim-values."),
    Result(
        "sleator-slusky",
        r"all but \d+(?:,\d+){0,2}/normal/values",
        "With three excluded moves the nim-values are arithmetic periodic from the start; "
        "A. Siegel is credited for one or two.",
    ),
    Result("guy-smith", "octal codes .*/normal/census", "Has the theorem that proves each period."),
    Result("flammenkamp-octal", "octal codes .*/normal/census", "Has periods from far longer searches."),
    # Pile games
    Result("bouton", f"nim/{_PILES}", "Has the rule for any number of piles."),
    Result("bouton", r"nim/misere/\d+-piles/outcome", "Has the misère rule for any number of piles."),
    Result(
        "martin",
        "nim/normal/3-piles/given (?:a == b|c == 1 and a > b)/outcome",
        "Has this lemma, in terms of B-positions.",
    ),
    Result(
        "winning-ways", rf"bounded-nim\(\w+\)/(?:{_PILES}|{_VALUES})", "Has the nim-values, for every bound."
    ),
    Result(
        "sleator-slusky",
        rf"all but [a-z](?:,[a-z])?/{_VALUES}",
        "Credits A. Siegel for one or two excluded moves.",
    ),
    Result("miyadera-ryuo", rf"ryuo-nim\(\w+\)/{_VALUES}", "Has the nim-values, for every parameter."),
    Result("kimura-yamashita", f"yama-nim/{_VALUES}", "Has the nim-values."),
    Result("abuku-suetsugu", f"delete-nim/{_VALUES}", "Has the nim-values."),
    Result("nakamura-miyadera", rf"chocolate-bar\(4\)/{_VALUES}", "Has the nim-values."),
    Result("winning-ways", f"silver-dollar/{_VALUES}", "Has the nim-values, and credits de Bruijn."),
    Result("moore", rf"moore\(\w+\)/{_PILES}", "Has the rule for any number of piles."),
    Result("bouton", f"nim/(?:normal|misere)/{_ANY}", "Has this theorem."),
    Result("moore", rf"moore\(\w+\)/normal/{_ANY}", "Proves the rule for any number of piles."),
    Result("albert-nowakowski", f"greedy-nim/normal/{_ANY}", "Proves the rule for any number of piles."),
    Result("albert-nowakowski", f"greedy-nim/{_PILES}", "Has the rule for any number of piles."),
    Result("wythoff", "wythoff/normal/2-piles/outcome", "Has the P-positions, by the golden ratio."),
    Result("oeis-a001950", "wythoff/normal/2-piles/outcome", "Lists the larger pile of each P-position."),
    Result(
        "fraenkel",
        r"fraenkel-wythoff\(\w+\)/normal/2-piles/outcome",
        "Has the P-positions for every value of the parameter.",
    ),
    Result(
        "mignoty",
        r"(?:wythoff|fraenkel-wythoff\(\d+\))/normal/2-piles/outcome",
        "The prior art for proofs by automata about Wythoff's game and its variants.",
    ),
    Result(
        "fraenkel-heaps", f"two-two-wythoff/{_PILES}", "Has the recurrence, for all of the $(s, t)$ games."
    ),
    Result("kimura-yamashita", f"triangular-wythoff/{_PILES}", "Has these pairs of triangular numbers."),
    Result("abuku-delete", f"single-delete-nim/{_PILES}", "Has the P-positions on three piles."),
    Result("cole-davie", "euclid/normal/2-piles/outcome", "Solves the form of the game that plays on to 0."),
    Result("nivasch", "euclid/normal/2-piles/(?:outcome|values)", "Has a formula for the nim-values."),
    Result("levine", "maximum-nim/normal/1-piles/values", "Shows the nim-values to be a fractal sequence."),
    Result("ferguson", f"lasker/{_ONE_HEAP}", "Has the nim-values, and credits the game to Lasker (1931)."),
    Result("ferguson", f"mock-turtles/{_ONE_HEAP}", "Has the nim-values, which are the odious numbers."),
    Result("welter", f"welter/{_PILES}", "Solves the game for any number of piles."),
    Result("whinihan", f"fibonacci-nim/{_PILES}", "Has the strategy, by sums of Fibonacci numbers."),
    Result("ferguson", f"staircase-nim/{_PILES}", "Has the rule as an exercise, and credits Sprague (1937)."),
    Result(
        "dufour-heubach",
        r"circular-nim\(2\)/normal/[45]-piles/outcome",
        "Has the P-positions of Circular Nim on few piles.",
    ),
    Result(
        "gurvich",
        r"slow-nim\((\d+)\)/normal/(\d+)-piles/outcome",
        "Solves the game in which a move spares just one pile.",
        lambda k, piles: piles == k + 1,
    ),
    *(
        Result(
            "larsson-wastlund",
            f"maharaja/normal/2-piles/{topic}",
            "Proves that the P-positions stay within a bounded distance of Wythoff's two lines.",
            saying=saying,
        )
        for topic, saying in (("outcome", ""), (r"law-\d+", "times the smaller"))
    ),
    # Chomp
    Result("gale", "chomp/normal/openings", "Proves that the first player wins every board but $1x1$."),
    Result(
        "padhi",
        "chomp/normal/openings",
        "Lists boards with several winning bites. That its range is $19x19$ is not confirmed.",
    ),
    Result("sheiner", "chomp/normal/openings", CLASSICAL["chomp-three-rows"].statement),
    Result("gale", "chomp/normal/opening-(?:nxn|2xn)", "Has this bite for every $n$."),
    Result("gale", f"two-row-chomp/{_PILES}", "Has the winning strategy for two rows."),
    # Game trees, and learning
    Result("martin", "nim/normal/(?:equal-piles|staircases)/positions", "Tabulates these sizes."),
    Result("oeis-a000108", "nim/normal/staircases/positions", "Lists these numbers, each one place later."),
    Result("learning-paper", "1,2,3/misere/learning/.*", "Draws the conclusion.", saying="paper concludes"),
    Result("learning-paper", "1,2,3/misere/learning/rates-.*", "Has the experiment that this repeats."),
)
