"""The twin of Lean's `Cones` and `Sweeps`, which finds the cones that Lean is given as hints.

A *sweep* cuts an interval p <= x < q, whose ends are affine in (t, i, j), into parts, and has a result on
each. Where it cannot compare two forms it goes on, and notes a *doubt*. If its test then fails, the points
are cut into cones so as to settle that doubt, and each cone is tried again. Nothing here is trusted.

>>> def test(cone):  # that x < 2 + i for all x < 1 + t, where t <= i
...     if not outside([cone((0, -1, 1, 0))]):
...         less = below(cone((2, 0, 1, 0)), always(True), always(False))
...         holds(less, ZERO, cone((1, 1, 0, 0)), Work(), [cone((0, -1, 1, 0))])
>>> cones_for(test)
'(.order .i .t .whole .whole)'
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import gcd, lcm
from typing import Any, NamedTuple

from nimatlas.algebra.affine import ONE, ZERO, Form, T, add, form, subtract, variable
from nimatlas.lean.files import NotExportable

WHOLE = ".whole"
_NAMES = ("", ".t", ".i", ".j")
_DEEPEST = 120  # cuts
_MOST_STEPS = 1_200_000  # for one file, failed sweeps included. Lean takes about 2,000 a second
_MOST_AT_ONCE = 40_000  # for one verdict. The kernel keeps up to 30 kB a step until its theorem ends


class Doubt(NamedTuple):
    """The sign of a form is not plain, or else its remainder by the modulus."""

    form: Form
    modulus: int = 0


class Stuck(Exception):
    """A test did not pass. It `is_false` if it gave false, and then with no doubt it is so at this `t`."""

    def __init__(self, doubts: Sequence[Doubt] = (), is_false: bool = False, t: int = 0) -> None:
        self.doubts, self.is_false, self.t = doubts, is_false, t


class Work:
    """Counts the steps that the kernel will take."""

    def __init__(self) -> None:
        self.steps = self.start = self.searched = 0

    def spend(self, steps: int) -> None:
        self.steps, self.searched = self.steps + steps, self.searched + steps
        if self.searched > _MOST_STEPS or self.steps - self.start > _MOST_AT_ONCE:
            raise NotExportable("its words or its cases are too long or too many for Lean's kernel")

    def lap(self) -> int:
        """Starts the next verdict, and gives the steps of the last."""
        taken, self.start = self.steps - self.start, self.steps
        return taken

    def undo(self, steps: int) -> None:
        """Forgets a search that led nowhere, and that began at this count."""
        self.steps = self.start = steps


class Part(NamedTuple):
    p: Form
    q: Form
    doubts: tuple[Doubt, ...]
    work: Work


class Wave(NamedTuple):
    """`read(p, n)` has the values from x = p on, if p lies at a steady phase from each of the `starts`."""

    period: int
    starts: tuple[tuple[Form, int], ...]
    read: Callable[[Form, int], list[Any]]

    def map(self, function: Callable[[Any], Any]) -> "Wave":
        return self._replace(read=lambda p, n: list(map(function, self.read(p, n))))


Sweep = Callable[[Part], Iterable[tuple[Part, Any]]]
Cone = Callable[[Form], Form]


def at_most(f: Form, g: Form) -> bool:
    return f[0] <= g[0] and f[1] <= g[1] and f[2] <= g[2] and f[3] <= g[3]


def times(f: Form, k: int) -> Form:
    return add(ZERO, f, k)


def give(result: object) -> Sweep:
    return lambda part: [(part, result)]


def always(value: object) -> Sweep:
    return give(Wave(1, (), lambda _, n: [value] * n))


def fail(*doubts: Doubt) -> Sweep:
    def sweep(part: Part) -> list[tuple[Part, Any]]:
        if not at_most(part.q, part.p):
            raise Stuck(part.doubts + doubts)
        return []

    return sweep


def bind(first: Sweep, then: Callable[[Any], Sweep]) -> Sweep:
    return lambda whole: (found for part, result in first(whole) for found in then(result)(part))


def later(make: Callable[..., Sweep], *arguments: object) -> Sweep:
    """A sweep that is made only if it is reached."""
    return lambda part: make(*arguments)(part)


def below(b: Form, yes: Sweep, no: Sweep) -> Sweep:
    """`yes` where x < b, and `no` elsewhere."""

    def sweep(part: Part) -> Iterator[tuple[Part, Any]]:
        p, q, doubts, work = part
        work.spend(1)
        if at_most(b, p):
            yield from no(part)
        elif at_most(q, b):
            yield from yes(part)
        else:
            doubts += tuple(Doubt(subtract(g, f)) for f, g in ((p, b), (b, q)) if not at_most(f, g))
            yield from yes(Part(p, b, doubts, work))
            yield from no(Part(b, q, doubts, work))

    return sweep


def zipped(function: Callable[..., Any], *sweeps: Sweep, waves: tuple[Wave, ...] = ()) -> Sweep:
    if sweeps:
        return bind(sweeps[0], lambda wave: zipped(function, *sweeps[1:], waves=(*waves, wave)))
    period, starts = lcm(*(wave.period for wave in waves)), tuple(s for wave in waves for s in wave.starts)
    return give(Wave(period, starts, lambda p, n: list(map(function, *(wave.read(p, n) for wave in waves)))))


def branch(test: Sweep, yes: Sweep, no: Sweep) -> Sweep:
    def choose(wave: Wave) -> Sweep:
        if wave.period == 1:
            return yes if wave.read(ZERO, 1)[0] else no
        return zipped(lambda holds, one, other: one if holds else other, give(wave), yes, no)

    return bind(test, choose)


def phase(start: Form, modulus: int) -> Wave:
    """The remainder of x - start."""
    return Wave(
        modulus, ((start, modulus),), lambda p, n: [(p[0] - start[0] + o) % modulus for o in range(n)]
    )


def holds(sweep: Sweep, low: Form, high: Form, work: Work, domain: Sequence[Form] = ()) -> None:
    """Return if the sweep gives true all over the interval, and else raise `Stuck`."""
    unsure, spent = tuple(Doubt(bound) for bound in domain if not at_most(ZERO, bound)), work.steps
    try:
        _read_all(sweep(Part(low, high, unsure, work)))
    except Stuck:
        work.steps = spent  # Lean is spared this one
        raise


def _read_all(found: Iterable[tuple[Part, Wave]]) -> None:
    for (p, q, doubts, work), wave in found:
        if at_most(q, p):
            continue
        gaps = (Doubt(subtract(p, start), modulus) for start, modulus in wave.starts)
        if unsteady := tuple(gap for gap in gaps if any(slope % gap.modulus for slope in gap.form[1:])):
            raise Stuck(doubts + unsteady)
        width = max(0, q[0] - p[0])
        count = min(width, wave.period) if at_most(subtract(q, p), form(width)) else wave.period
        work.spend(2 + count * (1 + len(wave.starts)) // 3)
        if not all(values := wave.read(p, count)):
            raise Stuck(doubts, is_false=True, t=max(0, values.index(False) + 1 - width))


def outside(domain: Iterable[Form]) -> bool:
    return any(at_most(bound, form(-1)) for bound in domain)


def cones_for(test: Callable[[Cone], None], slots: int = 3, puts: tuple[tuple[int, Form], ...] = ()) -> str:
    """Lean's term for cones on which the test passes. It may cut only along the first `slots` variables."""

    def cone(f: Form) -> Form:
        for slot, increase in puts:
            f = add(f, increase, f[slot]) if f[slot] else f
        return f

    def part(slot: int, increase: Form) -> str:
        return cones_for(test, slots, (*puts, (slot, increase)))

    try:
        test(cone)
        return WHOLE
    except Stuck as stuck:
        doubt = next((doubt for doubt in stuck.doubts if not any(doubt.form[1 + slots :])), None)
        if doubt is None or len(puts) > _DEEPEST:
            t = cone(variable(T))
            raise Stuck((), stuck.is_false and not stuck.doubts, t[0] + sum(t[1:]) * stuck.t) from None
    f, modulus = doubt
    if modulus:
        a = next(slot for slot in (1, 2, 3) if f[slot] % modulus)
        modulus //= gcd(modulus, f[a])
        parts = [part(a, add(form(r), variable(a), modulus - 1)) for r in range(modulus)]
        return f"(.residues {_NAMES[a]} {modulus} ([{', '.join(parts)}].getD · .whole))"
    a, b = max((1, 2, 3), key=f.__getitem__), min((1, 2, 3), key=f.__getitem__)
    if f[a] > 0 > f[b]:
        return f"(.order {_NAMES[a]} {_NAMES[b]} {part(a, variable(b))} {part(b, add(variable(a), ONE))})"
    a = max((1, 2, 3), key=lambda slot: abs(f[slot]))
    return f"(.peel {_NAMES[a]} {part(a, times(variable(a), -1))} {part(a, ONE)})"


class Verdict(NamedTuple):
    """The hint for one job, and the steps that Lean takes on it."""

    cones: str
    steps: int


def hint(test: Callable[[Cone], None], missing: str, slots: int = 3) -> str:
    """The cones. A test that is false needs none, since it is for Lean to say no."""
    try:
        return cones_for(test, slots)
    except Stuck as stuck:
        if stuck.is_false:
            return WHOLE
        raise NotExportable(missing) from None
