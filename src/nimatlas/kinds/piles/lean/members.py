"""Some members of a family. Each has its own proof, and `main` is about the family's rules."""

from collections.abc import Mapping
from typing import Any

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.kinds.piles.claims.certificate import ColumnSums, PileCertificate
from nimatlas.kinds.piles.claims.members import MembersCertificate, OneGame
from nimatlas.kinds.piles.claims.splitting import SplitCertificate
from nimatlas.kinds.piles.lean import splitting
from nimatlas.kinds.piles.lean.automata.words import column_sums
from nimatlas.kinds.piles.lean.export import proved
from nimatlas.kinds.piles.lean.rules import Rules
from nimatlas.kinds.piles.lean.statements import (
    Route,
    as_lemma,
    binders,
    claim_of,
    exported,
    losing,
    together,
    within,
)
from nimatlas.kinds.piles.lean.terms import tupled
from nimatlas.kinds.piles.rules.game import PileGame
from nimatlas.kinds.piles.rules.members import Values, member, spelled_values
from nimatlas.lean.files import Export, NotExportable

_LONGEST = 1_500_000  # characters of all the members' steps


def export(game: PileGame, claim: MembersCertificate, supports: Mapping[Any, Any]) -> Export:
    """The `supports` are the members' theorems, which the certificate holds itself."""
    if claim.piles != game.piles or any(len(one.values) != len(game.parameters) for one in claim.members):
        raise NotExportable("the certificate does not give a number for each parameter of these rules")
    listed = {one.values: one.theorem for one in claim.members}
    rules, parts = Rules(game), dict[str, Export]()
    for numbers, theorem in listed.items():
        values = dict(zip(game.parameters, numbers, strict=True))
        own, said = member(game, values), _restated(game, claim, theorem, values)
        try:
            if isinstance(said, SplitCertificate):
                part = splitting.export(own, said)
            else:
                statement, route = proved(rules.member(values), said)
                part = statement.exported(route)
        except NotExportable as reason:
            raise NotExportable(f"for {spelled_values(values)}, {reason}") from None
        parts["Member" + "_".join(map(str, numbers))] = part
        if sum(len(one.steps) for one in parts.values()) > _LONGEST:
            raise NotExportable("the proofs of its members are too long for one file")
    return (
        together(parts)
        if game.splits
        else _as_family(rules, claim, dict(zip(listed, parts.items(), strict=True)))
    )


def _restated(game: PileGame, claim: MembersCertificate, theorem: OneGame, values: Values) -> OneGame:
    """The member's theorem, with the family's statement as its claim."""

    def at(text: str) -> Formula:
        return Formula.parse(text, game.parameters + game.variables).at(values)

    key = "value" if claim.sequence == "values" else "losing"
    if key not in type(theorem).model_fields or theorem.convention != claim.convention:
        raise NotExportable(f"the theorem for {spelled_values(values)} is about something else")
    said: dict[str, object] = {
        name: None for name in ("value", "losing", "template") if hasattr(theorem, name)
    }
    said["given"] = at(claim.given).text if claim.given and theorem.given else None
    if not claim.columns:
        said[key] = at(claim.stated).text
        is_stated = theorem.solution and not getattr(theorem, key)
        return theorem.model_copy(update=said | ({"solution": said[key]} if is_stated else {}))
    automaton, modulus = theorem.automaton, Formula.parse(claim.stated, game.parameters)(**values)
    if (
        not isinstance(theorem, PileCertificate)
        or modulus < 2
        or not automaton
        or automaton.numeration != "base-2"
    ):
        raise NotExportable("a rule about binary columns needs a modulus, and an automaton in base 2")
    return theorem.model_copy(update=said | {"template": ColumnSums(modulus=modulus)})


def _as_family(
    rules: Rules, claim: MembersCertificate, parts: Mapping[tuple[int, ...], tuple[str, Export]]
) -> Export:
    game, of_values = rules.game, claim.sequence == "values"
    given, stated = (
        Formula.parse(text, game.parameters + game.variables) for text in (claim.given or "1", claim.stated)
    )
    if claim.columns:
        rule = column_sums(game.variables, rules.terms.number(stated.tree))
        said = f"{losing(rules, claim.convention)} ↔ {rule}"
    else:
        said = claim_of(rules, claim.convention, of_values, stated)
    members = (
        f"{tupled(game.parameters)} ∈ [{', '.join(tupled(list(map(str, numbers))) for numbers in parts)}]"
    )
    steps, lines = [rules.steps], ["by", "simp only [List.mem_cons, List.not_mem_nil, or_false] at isMember"]
    lines.append(f"obtain {' | '.join(['isMember'] * len(parts))} := isMember <;> cases isMember")
    for numbers, (name, part) in parts.items():
        same = f"theorem is{name} : move {' '.join(map(str, numbers))} = {name}.move :=\n"
        same += f"  funext fun {rules.position} => funext fun {tupled(rules.after)} =>\n"
        same += f"    propext (move_iff.trans {name}.move_iff.symm)"
        steps += [within(name, part.game, part.claim, part.steps, as_lemma(part)), same]
        used = [*rules.before, *(x for x in ("isLegal", "given") if f"({x} : " in part.statement)]
        lines.append(f"· rw [is{name}]; exact {name}.result {' '.join(used)}")
    exports = [part for _, part in parts.values()]
    route = Route(
        vocabulary=tuple(module for part in exports for module in part.vocabulary),
        claim=exports[0].claim * claim.columns,
        lemmas=tuple(module for part in exports for module in part.lemmas),
        steps="\n\n".join(steps),
        proof="\n  ".join(lines),
        left_out=next((part.left_out for part in exports if part.left_out), None),
    )
    return exported(
        rules, of_values, binders(rules, given.condition if claim.given else None, members), [said], route
    )
