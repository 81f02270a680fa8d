"""The members of a family in several letters, as points of `library/Conditions.lean`."""

from functools import cached_property

from nimatlas.kinds.multifamily.claims.certificate import Division
from nimatlas.kinds.multifamily.lean.background import Background
from nimatlas.kinds.multifamily.lean.hints import Cond
from nimatlas.kinds.multifamily.lean.variables import TERMS, Variables, every, term
from nimatlas.kinds.multifamily.prove.checker import members_of
from nimatlas.kinds.multifamily.rules import MultiFamily


class Setting(Background):
    def __init__(self, family: MultiFamily, given: str | None, division: Division | None) -> None:
        self.family, self.members = family, members_of(family, given, division)
        system = self.members.system
        super().__init__(
            system, self.members.points, self.members.wide, system.points(family.domain, system.space)
        )
        self.moves = [self.number(move) for move in family.formulas]
        self.member = every(self.condition(text) for text in (family.domain, given) if text)
        self.binders = f"({self.letters} : Int) (member : {TERMS.condition(self.member)})"
        self.variables = Variables()

    @property
    def game(self) -> str:
        moves = ", ".join(map(term, self.moves))
        return f"def game ({self.letters} : Int) := subtraction (List.map Int.toNat [{moves}])"

    @cached_property
    def known(self) -> tuple[Cond, str]:
        """That the point is a member's, with the steps that say so. For when all variables are there."""
        self.variables.cond(self.member)
        facts = {self.member: "member"} | self.facts(self.variables)
        cond = self.variables.cond(every(facts))
        proofs = f"⟨{', '.join(facts.values())}⟩" if len(facts) > 1 else "member"
        return cond._replace(text="background"), (
            f"def point ({self.letters} : Int) : List Int := {self.variables.point}\n"
            f"def background : Cond := {cond.text}\n"
            f"theorem known {self.binders} : background.at (point {self.letters}) :=\n  {proofs}"
        )
