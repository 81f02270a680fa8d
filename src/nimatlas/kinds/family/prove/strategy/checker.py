"""The checker for a family's strategy: from each N-position with a move, the first row leads to P.

The certificate has been accepted, so its words are true. The tests of n alone say which rows speak of
which n. They repeat as the cases do, so the n fall into members, each checked as one game, and classes.
`stretches` cuts a class's heaps into parts on which the word is linear. `sweep` follows the rows along each.

>>> import nimatlas
>>> claim = nimatlas.solve("n,2n").certificate
>>> rows = [Row(when="x % (3*n) < 2*n", to=("x - n",)), Row(when="True", to=("x - 2*n",))]
>>> check_strategy(Family.read("n,2n"), claim, rows)
>>> check_strategy(Family.read("n,2n"), claim, rows[1:])
Traceback (most recent call last):
nimatlas.algebra.verdict.Rejected: a row is no move to P, for some n of the class from 1
"""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from math import lcm

import numpy as np

from nimatlas.algebra.formulas.evaluation import evaluate
from nimatlas.algebra.formulas.shapes import joined_by
from nimatlas.algebra.formulas.tree import Condition
from nimatlas.algebra.verdict import Undecided, require
from nimatlas.claims.arguments import Row
from nimatlas.claims.terms import Periodicity
from nimatlas.kinds.family.claims.certificate import MOST_VALUES, FamilyCertificate
from nimatlas.kinds.family.claims.words import ClassWord
from nimatlas.kinds.family.prove.cover import cover, horizon
from nimatlas.kinds.family.prove.strategy.sweep import check_class
from nimatlas.kinds.family.rules import Family
from nimatlas.kinds.subtraction.prove import strategy as one_game
from nimatlas.kinds.subtraction.prove.strategy import parsed

_FEW = 40  # members in a row that are checked one by one


def check_strategy(
    family: Family, certificate: FamilyCertificate, rows: Sequence[Row], whole: bool = True
) -> None:
    """Return if the rows win at each n of a proved case. Unless `whole`, only where some row speaks of n."""
    name, misere, parts = family.parameter, certificate.convention == "misere", cover(family, certificate)
    require(all(len(row.to) == 1 for row in rows), "a row leaves more than one heap")
    given, least = certificate.given or "True", family.least
    texts = [given, *(each.when for each in rows), *(case.when for case in certificate.cases)]
    known = {test for text in texts for test in _tests(text, name, False)}
    horizons = [(least, 1), *(horizon(test, name) for test in known)]
    horizons += [(proof.first, proof.step) for proof in certificate.classes]
    settled, modulus = max(last for last, _ in horizons) + 1, lcm(*(step for _, step in horizons))
    if settled + modulus - least > MOST_VALUES:
        raise Undecided("the thresholds or the moduli are too large")
    ns = np.arange(least, settled + modulus)
    truth = {test: evaluate(test, {name: ns}) for test in known}

    @cache
    def meeting(when: str) -> list[bool]:
        return list(np.all([ns == ns, *(truth[test] for test in _tests(when, name, False))], axis=0).tolist())

    def speaking(n: int, when: str) -> list[Row] | None:
        """The rows for this n, if it is to be checked under this case."""
        if not all(meeting(text)[n - least] for text in (given, when)):
            return None
        found = [row for row in rows if meeting(row.when)[n - least]]
        return found if found or whole else None

    members = list(parts.members)
    for proof, case in parts.classes:
        each = [speaking(n, case.when) for n in range(proof.first, settled + modulus, proof.step)]
        cycle = each[-(modulus // proof.step) :]
        every = next(k for k in range(1, len(cycle) + 1) if cycle == cycle[k:] + cycle[:k])
        for residue in range(every):
            for found, group in groupby(range(residue, len(each), every), key=each.__getitem__):
                ts = list(group)
                if found is not None and len(ts) <= _FEW and ts[-1] + every < len(each):
                    members += [(proof.first + proof.step * t, case) for t in ts]
                elif found is not None and isinstance(proof, ClassWord):
                    read = [
                        (_tests(row.when, name, True), parsed(row.to[0], name + "x").number) for row in found
                    ]
                    check_class(family, proof.starting_at(ts[0], every), misere, read)
                elif found is not None:
                    raise Undecided("a tiling has no word")
    for n, case in members:
        if (found := speaking(n, case.when)) is not None:
            lengths = Periodicity(
                *(parsed(text, name)(**{name: n}) for text in (case.preperiod, case.period))
            )
            one_game.check_strategy(family.member(n).moves, misere, lengths, found, {name: n})


def _tests(when: str, parameter: str, with_x: bool) -> list[Condition]:
    tests = joined_by("and", parsed(when, parameter + "x").condition)
    return [test for test in tests if ("x" in test.variables) == with_x]
