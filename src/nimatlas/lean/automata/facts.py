"""A *fact* is a Lean theorem that some table reads just the numbers of which a statement holds.

Facts are closed under the connectives and under "there is". A statement is true of all numbers if its table
accepts everything. Its text marks each free variable, as in `⟪a⟫ ≤ ⟪b⟫`, and each has a track.

>>> from nimatlas.algebra.numerations import NUMERATIONS
>>> facts = Facts(NUMERATIONS["base-2"])
>>> even = facts.exists("h", facts.linear("⟪a⟫ = 2 * ⟪h⟫", True, {"a": 1, "h": -2}, 0))
>>> even.table.moves, even.said()
(((0, 1), (0, 1)), '∃ x1 : Nat, a = 2 * x1')
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import count
from operator import and_, eq, gt, le, or_

from nimatlas.algebra.numerations import Numeration
from nimatlas.claims.automata import DigitAutomaton
from nimatlas.lean.automata import machines
from nimatlas.lean.automata.machines import Machine, Table
from nimatlas.lean.files import NotExportable

MOST_WORK = 900_000  # transitions in a file, which take the kernel about two minutes
ARITHMETIC = "by first | with_reducible rfl | omega | grind"
_PER_STEP = 300  # what it costs Lean to read a step, in transitions
_VARIABLE = re.compile("⟪(.*?)⟫")
_CONNECTIVES: dict[str, tuple[str, Callable[[bool, bool], bool]]] = {
    "∧": ("both", and_),
    "∨": ("either", or_),
    "→": ("implies", le),
    "↔": ("same", eq),
    "∧ ¬": ("without", gt),
}


def marked(variable: str) -> str:
    return f"⟪{variable}⟫"


def filled(text: str, terms: Mapping[str, str]) -> str:
    """With these terms in place of some variables, all at once."""
    return _VARIABLE.sub(lambda found: terms.get(found[1], found[0]), text)


def definition(name: str, automaton: DigitAutomaton) -> str:
    rows = ",\n    ".join(str(list(row)) for row in automaton.moves)
    return (
        f"def {name} : Automaton where\n  moves := [\n    {rows}]\n  accepting := {list(automaton.accepting)}"
    )


@dataclass(frozen=True)
class Fact:
    proof: str
    table: Table
    tracks: tuple[str, ...]  # one variable may have several
    text: str

    def at(self, names: Mapping[str, str]) -> "Fact":
        """The same theorem about other variables."""
        text = filled(self.text, {old: marked(new) for old, new in names.items()})
        return replace(self, tracks=tuple(names.get(track, track) for track in self.tracks), text=text)

    def said(self) -> str:
        return _VARIABLE.sub(r"\1", self.text)


class Facts:
    """Writes the `steps` of a proof, which need the library's `modules` and a definition of `numeration`."""

    def __init__(self, numeration: Numeration) -> None:
        self.numeration, self.work = numeration, 0
        self.modules = dict.fromkeys(["Quantifiers", "LinearTables"])
        self.steps = ["open Automata", "set_option maxRecDepth 1000000"]
        self._tables = {"⟨0, 0, 0x0, 0x1⟩": "everything"}
        self._numbers, self._bound = count(1), count(1)
        self._spellings: dict[int, Fact] = {}

    def checked(
        self, text: str, tracks: Sequence[str], machine: Machine, lemma: str, proof: str = "{}"
    ) -> Fact:
        """The lemma takes the hint and the check. `proof` is what is done with its result."""
        table, hint, work = machines.tabulated(machine, self.numeration, len(tracks))
        self.work += work
        return self._stated(text, tracks, table, proof.replace("{}", f"{lemma} {hint} (by decide +kernel)"))

    def restated(self, fact: Fact, text: str, proof: str = ARITHMETIC) -> Fact:
        """`proof` shows that the fact's text is equivalent to this one."""
        fact = self._covering(text, fact)
        return self._stated(text, fact.tracks, fact.table, f"{fact.proof}.congr fun v => {proof}")

    def linear(self, text: str, exact: bool, weights: Mapping[str, int], constant: int) -> Fact:
        machine = machines.linear(self.numeration, exact, list(weights.values()), constant)
        lemma = f"reads_linear {str(exact).lower()} {list(weights.values())} ({constant})"
        proof = "({}).congr fun v => by\n    dsimp only [dot, cond, Nat.reduceAdd]; first | omega | grind"
        return self.cleaned(self.checked(text, list(weights), machine, lemma, proof))

    def truth(self, variables: Sequence[str] = ()) -> Fact:
        """`True`, by a table that rejects a misspelled number. So it makes other tables smaller."""
        size, p, radix = len(variables), self.numeration.p, self.numeration.radix
        if size not in self._spellings:
            if not size or not self.numeration.q:
                table = Table(((0,) * len(machines.columns(self.numeration, size)),), (True,))
                found = Fact("reads_everything", table, (), "True")
            elif size == 1:
                moves = [[int(d == p) for d in range(radix)], [0, *[2] * p], [2] * radix]
                found = self.checked("True", variables, machines.reader(moves, [0, 1]), "reads_spelling")
            else:
                first = self.truth(variables[:1])
                found = self._joined("∧", first, self.truth(variables[1:]), variables, "True", "({}).drop")
            self._spellings[size] = found
        return replace(self._spellings[size], tracks=tuple(variables))

    def over(self, variables: Sequence[str], fact: Fact) -> Fact:
        """The same statement, with these tracks first, and with no misspelled number accepted."""
        tracks = tuple(dict.fromkeys([*variables, *fact.tracks]))
        if tracks == fact.tracks and not self.numeration.q:
            return fact
        return self._joined("∧", self.truth(tracks), fact, tracks, fact.text, "({}).drop")

    def cleaned(self, fact: Fact) -> Fact:
        return self.over((), fact)

    def denied(self, fact: Fact) -> Fact:
        tracks = tuple(dict.fromkeys(fact.tracks))
        return self._joined("∧ ¬", self.truth(tracks), fact, tracks, f"¬({fact.text})", "({}).drop")

    def joined(self, sign: str, first: Fact, second: Fact, leading: Sequence[str] = ()) -> Fact:
        tracks = tuple(dict.fromkeys([*leading, *first.tracks, *second.tracks]))
        found = self._joined(sign, first, second, tracks, f"({first.text}) {sign} ({second.text})")
        return self.cleaned(found) if sign == "∨" and set(first.tracks) != set(second.tracks) else found

    def chain(self, sign: str, facts: Sequence[Fact]) -> Fact:
        """Bracketed from the right, as Lean does."""
        return reduce(lambda later, fact: self.joined(sign, fact, later), reversed(facts))

    def exists(self, variable: str, *facts: Fact) -> Fact:
        """Some value of the variable makes all of these true."""
        if facts[1:]:
            body = self.joined("∧", facts[0], self.chain("∧", facts[1:]), [variable])
        elif (body := facts[0]).tracks != tuple(dict.fromkeys([variable, *body.tracks])):
            body = self.over([variable], body)
        machine, zeros = machines.subsets(self.numeration, body.table)
        name = f"x{next(self._bound)}"
        text = f"∃ {name} : Nat, {filled(body.text, {variable: name})}"
        return self.checked(text, body.tracks[1:], machine, f"{body.proof}.exists {zeros}")

    def read(self, name: str, automaton: DigitAutomaton, variables: Sequence[str]) -> Fact:
        """That it accepts these numbers. `definition` gives it its `name`."""
        width, states = self.numeration.radix ** len(variables), range(len(automaton.moves))
        if not states or any(len(row) != width or not set(row) <= set(states) for row in automaton.moves):
            raise NotExportable(f"the automaton is no table of {width} states for each state")
        self.modules["DigitTables"] = None
        self.work += 8 * len(states) * width  # to read its definition
        text = f"{name}.accepts numeration [{', '.join(map(marked, variables))}]"
        machine = machines.reader(automaton.moves, automaton.accepting)
        return self.checked(text, variables[::-1], machine, f"reads_automaton {name}")

    def columnwise(self, test: str, variables: Sequence[str], passes: Callable[..., object]) -> Fact:
        """Each column of digits passes a test, whose text marks each digit as its number."""
        self.modules["DigitTables"] = None
        row = [int(not passes(*column[::-1])) for column in machines.columns(self.numeration, len(variables))]
        digits = filled(test, {x: f"numeration.digit {marked(x)} place" for x in variables})
        listed = filled(test, {x: f"d.getD {k} 0" for k, x in enumerate(variables)})
        machine = machines.reader([row, [1] * len(row)], [0])
        self.work += 10 * len(row) * len(variables)
        return self.checked(
            f"∀ place, {digits}", variables[::-1], machine, f"reads_columns (fun d => {listed})"
        )

    def renamed(self, fact: Fact, text: str) -> Fact:
        """`text` is short for the fact's own, by some definition."""
        return replace(self._covering(text, fact), text=text)

    def prove(self, name: str, variables: Sequence[str], fact: Fact) -> None:
        """Write the theorem that the fact's statement always holds. If it does not, Lean will say so."""
        tracks = tuple(dict.fromkeys(fact.tracks))
        whole = self.joined("→", self.truth(tracks), fact)
        proof = f"Reads.always {whole.proof} [{', '.join(tracks)}] trivial"
        self.steps.append(f"theorem {name} ({' '.join(variables)} : Nat) : {fact.said()} :=\n  {proof}")

    def _covering(self, text: str, fact: Fact) -> Fact:
        """With one track for each variable of the text."""
        missing = [variable for variable in _VARIABLE.findall(text) if variable not in fact.tracks]
        return self.over(missing, fact) if missing or len(set(fact.tracks)) < len(fact.tracks) else fact

    def _joined(
        self, sign: str, first: Fact, second: Fact, tracks: Sequence[str], text: str, proof: str = "{}"
    ) -> Fact:
        name, verdict = _CONNECTIVES[sign]
        places, radix = (
            [list(map(tracks.index, fact.tracks)) for fact in (first, second)],
            self.numeration.radix,
        )
        parts = [
            [sum(column[place] * radix**k for k, place in enumerate(part)) for part in places]
            for column in machines.columns(self.numeration, len(tracks))
        ]
        machine = machines.product(verdict, first.table, second.table, parts)
        lemma = f"Reads.join {name} {places[0]} {places[1]} {first.proof} {second.proof}"
        return self.checked(text, tracks, machine, lemma, proof)

    def _stated(self, text: str, tracks: Sequence[str], table: Table, proof: str) -> Fact:
        number, self.work = next(self._numbers), self.work + _PER_STEP
        if self.work > MOST_WORK:
            raise NotExportable("its automata are too many and too large for the kernel")
        if (packed := table.text) not in self._tables:
            self._tables[packed] = f"table{number}"
            self.steps.append(f"noncomputable def table{number} : Table := {packed}")
        step = f"theorem step{number} : Reads numeration {len(tracks)} {self._tables[packed]} fun v =>"
        terms = {track: f"(v {place})" for place, track in enumerate(tracks)}
        self.steps.append(filled(f"{step} {text} :=\n  {proof}", terms))
        return Fact(f"step{number}", table, tuple(tracks), text)
