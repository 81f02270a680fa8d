"""An argument with every kind of block, for the tests of the formats. Its game is {1,n,n+1} for even n."""

from nimatlas.claims.arguments import Argument, Board, Heaps, Lines, Paragraph, Row, Run, Section, Table, Word
from nimatlas.claims.prose import say

HOSTILE = r"<script>alert(1)</script> \input{x} $ % & # _ | *"
LOOP = say("for $i$ = 0, ..., ${}$", "k - 1")
WORD = Word(
    runs=(
        Run(name="A", symbols="P", count="1", repeats=False),
        Run(name="B", symbols="N", count="2*i + 1", repeats=False, loop=LOOP),
        Run(name="C", symbols="P", count="k - i", repeats=False, loop=LOOP),
        Run(name="D", symbols="PN", count="n // 2", repeats=True),
        Run(name="E", symbols="N", count="n", repeats=True),
    )
)
STRATEGY = (
    Row(when="x % (2*n) < n", to=("x - 1",)),
    Row(when="x % 2 == 0", to=("x - n",)),
    Row(when="x % (2*n) == n + 1 or x % 2 == 1", to=("x - (n + 1) if x % (2*n) > n else x - 1",)),
)
TABLE = Table(
    header=("if", "take"),
    rows=(
        (say("$r < n$"), "1"),
        (say("$r$ is even"), say("$n$")),
        ("otherwise", say("$n + 1$")),
    ),
    stands_for=((0,), (1,), (2,)),
)
ARGUMENT = Argument(
    sections=(
        Section(heading="The strategy", blocks=(Paragraph(text=say("Let $r = x % (2*n)$.")), TABLE)),
        Section(
            heading="The word",
            blocks=(WORD, Lines(lines=(say("Taking $1$ changes the parity. " * 6), HOSTILE))),
            sections=(
                Section(heading=say("If $n == 2$"), blocks=(Paragraph(text="The first case."),)),
                *(
                    Section(
                        heading=say("If $n == {}$", n), blocks=(Paragraph(text=f"Case {n}."),), further=True
                    )
                    for n in (4, 6)
                ),
            ),
        ),
        Section(heading="Example", blocks=(Heaps(symbols=tuple("PNPNNNNN" * 5), move=(13, 8)),)),
    ),
    strategy=STRATEGY,
    board=Board(
        parameters={"n": 4},
        letters={"x": 13},
        domain="n >= 2 and n % 2 == 0",
        losing="x % (2*n) < n and x % 2 == 0",
    ),
    missing="That the period is least.",
)
