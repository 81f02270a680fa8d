"""Rows with a phase in letters, and why their lengths are the least."""

from collections.abc import Iterator
from fractions import Fraction

import islpy as isl

from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.multivariate import RING, MultiPolynomial, reduced, substitutions, variables_of
from nimatlas.algebra.polyhedra import pieces_of, shadow, union
from nimatlas.algebra.polynomial import sum_formula
from nimatlas.algebra.printing.descriptions import describe
from nimatlas.algebra.verdict import Undecided, bounded_work
from nimatlas.argument.heaps.cases import paragraph
from nimatlas.argument.heaps.frames import bracketed
from nimatlas.claims.arguments import Section
from nimatlas.claims.prose import Prose, join, say
from nimatlas.claims.terms import cap_of
from nimatlas.kinds.multifamily.argument.blocks import Blocks
from nimatlas.kinds.multifamily.argument.letters import coordinate_letters
from nimatlas.kinds.multifamily.claims.certificate import RegionPhases
from nimatlas.kinds.multifamily.prove.checker import Members
from nimatlas.kinds.multifamily.prove.gcds import in_factors
from nimatlas.kinds.multifamily.prove.mixed_radix import Number, minus
from nimatlas.kinds.multifamily.prove.phases import PhaseCheck
from nimatlas.kinds.multifamily.prove.words import OPERATIONS
from nimatlas.kinds.multifamily.rules import MultiFamily

_SHIFTED = (
    " The word starts with as many P-positions as there are heaps with no move. Taking the smallest move "
    "from them shows that a period ends with as many N-positions, just like those heaps."
)


class Rows:
    def __init__(
        self, family: MultiFamily, members: Members, entry: RegionPhases, outcomes: bool, misere: bool
    ) -> None:
        system, self._entry = members.system, entry
        self.lead, self._shift = (family.formulas[0], members.moves[0]) if misere else ("0", RING.zero)
        cap = cap_of("outcome" if outcomes else "values", len(family.moves))
        with bounded_work(OPERATIONS):
            self.region = system.points(entry.when, system.space) & members.wide
            self.check = PhaseCheck(entry, members.moves, cap, self.region)
            self._lengths, self.blocks = self.check.lengths(), Blocks(self.check)
        letters = coordinate_letters(system)
        spare = [letter for letter in "uijgpwhklmnoy" if letter not in (*family.parameters, *letters)]
        self.u, *digits, self._g, self._p = spare[:5]
        self.digits = digits[-self.check.radix.length :]
        self._names = [*letters, self.u, *self.digits]
        self._wholes = [(letter, system.values[letter]) for letter in system.divided]
        self.modulus, self.step = self.number([entry.modulus]), self.number([entry.step])
        self._gcd = f"gcd({self.modulus}, {self.step})"
        self.period = f"{in_factors(self._lengths.period, self.text)} // {self._gcd}"

    def text(self, value: MultiPolynomial) -> str:
        """With a divided parameter in place of its quotient and remainder, unless that is longer."""
        names = list(self._names)
        for letter, whole in self._wholes:
            shorter = value.rem(whole - RING.gens[len(names)]) if value else value
            value, names = min(shorter, value, key=len), [*names, letter]
        terms = []
        for powers, c in value.terms():
            factors = (name for name, k in zip(names, powers, strict=False) for _ in range(k))
            terms.append((Fraction(int(c.numerator), int(c.denominator)), "*".join(factors)))
        return sum_formula(sorted(terms, key=lambda term: term[0] < 0))

    def number(self, number: Number) -> str:
        return self.text(self.check.radix.value(number, RING.gens))

    def where(self, points: isl.Set, context: isl.Set, allowed: isl.Set | None = None) -> tuple[str, isl.Set]:
        return describe(coalesced(points), points if allowed is None else allowed, context, self._names)

    def period_section(self) -> Section:
        g, modulus, step = self._g, bracketed(self.modulus), bracketed(self.step)
        short, long = map(self.number, self._entry.lengths)
        said = say("Let ${}$ = ${}$. The phase keeps its residue modulo ${}$, ", g, self._gcd, g)
        said += say("and takes each of the ${} // {}$ values that have it before it returns. ", modulus, g)
        said += say(
            "Just ${} // {}$ of those have ${} + {} >= {}$, ", step, g, self.u, self.step, self.modulus
        )
        said += say("and so a row of ${}$ heaps. The other rows have ${}$. ", long, short)
        said += say("Together they have ${}$ = ${}$ heaps, a period of the rows.", self._p, self.period)
        return Section(heading="The period", blocks=(paragraph("{}", said),))

    def least(self) -> list[Prose]:
        opening = Prose(
            "A period of the rows leads from the first row's start to a place that looks the same at every "
            "distance. Go through all places of all phases, and keep those that agree with that start."
        )
        ending = say(
            "That is only the first row's start itself. So a period is made of whole rows, after which the "
            "phase is back, and is a multiple of ${}$.",
            self._p,
        )
        return [*self._preperiod(), opening, *self._probes(), ending]

    def _probes(self) -> Iterator[Prose]:
        check, blocks = self.check, self.blocks.in_rows
        every = [self.blocks.own(block, check.phase, check.points) for block in blocks]
        left = list(every)
        for done, probe in enumerate(self._entry.probes, 1):
            there, kept = check.symbols(self._entry.first, probe, check.points), []
            for k, block in enumerate(blocks):
                heap = minus(minus(check.radix.heap, block.start, -1), probe, -1)
                here = check.symbols(check.phase, heap, left[k])
                left[k] = coalesced(union(check.radix.size, map(isl.Set.intersect, here, there)))
                if not left[k].is_empty():
                    when = self.where(left[k], every[k])[0]
                    kept.append(block.name if when == "True" else say("{} where ${}$", block.name, when))
            opening = "The distance" if done == 1 else "Of those, the distance"
            yield say("{} ${}$ leaves {}.", opening, self.number(probe), join("; ", kept))

    def _preperiod(self) -> Iterator[Prose]:
        lengths, count = self._lengths, self.check.count
        if not self.blocks.prefix:
            said = "The rows start at once, so the preperiod is 0."
        elif lengths.late.is_empty():
            said = "The prefix agrees with the rows that would come before the first, so the preperiod is 0."
        else:
            said = (
                "Compare the prefix with the rows that would come before the first. The preperiod is one "
                "more than the last heap at which they differ, and 0 if there is none."
            )
        yield Prose(said + _SHIFTED * (self.lead != "0" and not lengths.pure.is_empty()))
        for late in pieces_of(lengths.late):
            last = reduced(lengths.preperiod, substitutions(late)) + self._shift - 1
            if max(variables_of(last), default=0) >= count:
                raise Undecided("the last heap that differs is no polynomial")
            when = describe(shadow(late, count), shadow(late, count), self.region, self._names[:count])[0]
            opening = "That" if when == "True" else say("If ${}$, that", when)
            yield say("{} heap is ${}$.", opening, self.text(last))
