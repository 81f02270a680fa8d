"""A statement about lengths, and where it is proved, worded from its certificate alone."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.shapes import both, joined_by
from nimatlas.algebra.formulas.tree import as_condition
from nimatlas.algebra.printing.latex import latex
from nimatlas.claims.conjectures import topic_of
from nimatlas.claims.findings import Finding, Json
from nimatlas.claims.prose import Prose, join, moves, say
from nimatlas.claims.subject import Subject
from nimatlas.claims.terms import Convention
from nimatlas.claims.theorem import Theorem
from nimatlas.kinds.lengths.claims import Ground, LengthsCertificate, Support, WardCertificate
from nimatlas.kinds.lengths.rules import LENGTHS, MOVES, Sets
from nimatlas.kinds.multifamily.statement import abbreviations, shortened

WARD = say(
    "for $a < b < c$ with $c != a + b$, the least period of the nim-values divides at least one of "
    "$a + b$, $a + c$ and $b + c$, and is the gcd of those that it divides"
)
WARD_LATEX = r"p = \gcd \{ s \in \{a + b, a + c, b + c\} : p \mid s \}"
_WARD_THEOREM = (
    "Proved from each case's formula for the period: it is one of the sums, "
    "or its quotients into them have no common prime."
)
_NAMED = 12  # families in a statement
_MOST_CASES, _LONGEST_CASES = 6, 300  # conditions that are spelled out, and their characters
_EVERY_SET_OF = {"n": "one move", "a,b": "two moves"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_OR_NONE = " (0 if there is none)"
PROVED_ON = "It is proved "
SYMBOLS = {
    "size": "|S|",
    "smallest": r"\min(S)",
    "largest": r"\max(S)",
    "divisor": r"\gcd(S)",
    "gap": r"\max_i (s_{i+1} - s_i)",
    "odd": r"|S \setminus 2\mathbb{Z}|",
    "mirrored": r"|S \cap (\min S + \max S - S)|",
} | {name: rf"\mathrm{{{name.split('_')[1][:3]}}}_{{\mathrm{{{name.split('_')[0]}}}}}" for name in LENGTHS}


def findings(theorem: Theorem[Sets, Any]) -> list[Finding]:
    """What the certificate leaves out is open."""
    if isinstance(claim := theorem.certificate, WardCertificate):
        return [_ward_finding(theorem)]
    said = subject(theorem.game, claim.convention, claim.given, claim.condition, claim.topic)
    said = replace(said, claim=said.claim | {"proved_on": proved_on(claim)})
    if not claim.complete:
        words = say("Only a part of this: {}\n  {} Elsewhere it is open.", said.statement, where(claim))
        partly = replace(said, statement=words)
        return [partly.by_cases("Decided from the formulas of the proved cases.", ["open"], theorem)]
    counted = [say("{} of {}", _counted(ground.cases), _family(ground)) for ground in claim.rests_on]
    evidence = say("Proved from the formulas for the lengths, on {}.", _listed(counted))
    if not counted:
        evidence = Prose("Proved from the moves alone, and from what holds of the lengths of every set.")
    elif any(ground.game != claim.game for ground in claim.rests_on):
        evidence += " Every other set either fails the hypothesis or plainly meets the conclusion."
    elif not theorem.game.parameters:
        evidence = Prose("Proved from the set's lengths, which a repeated window of heaps shows.")
    return [said.proved(evidence, theorem)]


def subject(
    sets: Sets, convention: Convention, given: str | None, condition: str, topic: str | None = None
) -> Subject:
    """The statement, before it has a status."""
    named = tree_of(condition).variables | (tree_of(given).variables if given else set())
    places = [name for name in MOVES if name in named - set(sets.parameters)]
    claim = {"given": given, "condition": condition}
    typeset = (rf"{latex(given, SYMBOLS)} \implies " if given else "") + latex(condition, SYMBOLS)
    if not sets.game:
        games, rest = _every_game(given, places)
        every = Subject("all-sets", str(sets), convention, "Subtraction games")
        return every.states(
            topic or "", say("In {}, {}", games, _implication(rest, condition)), claim, typeset
        )
    said = _implication(given, condition)
    if sets.parameters:
        said = say("{} ${}$, {}", "whenever" if sets.parameters[1:] else "for every", sets.domain, said)
    sure = 1 if len(sets.parameters) == 1 else len(sets.spans)  # moves that every member has
    legend = [
        say("${}$ is the {} move{}", name, _ORDINALS[place], _OR_NONE * (place >= sure))
        for place, name in enumerate(MOVES)
        if name in places
    ]
    if convention == "misere":
        legend += (say("${}$ is of normal play", name) for name in LENGTHS[:4] if name in named)
    said += say(" Here {}.", _listed(legend)) if legend else ""
    family = Subject("conjecture", str(sets), convention, moves(sets))
    return family.says(topic_of("conjecture", None, given, condition), said, claim, typeset)


def _implication(given: str | None, condition: str) -> Prose:
    return say("if ${}$, then ${}$.", given, condition) if given else say("${}$.", condition)


def _every_game(given: str | None, places: Sequence[str]) -> tuple[Prose, str | None]:
    """The games, with any size that the hypothesis starts by fixing, and the rest of the hypothesis."""
    first, *rest = joined_by("and", as_condition(tree_of(given or "True")))
    for size in range(1, len(MOVES) + 1):
        letters = MOVES[:size]
        if first == tree_of(f"size == {size}") and set(places) <= set(letters):
            order = say(" with ${}$", " < ".join(letters)) if size > 1 else ""
            others = both(*((given or "")[slice(*test.span)] for test in rest))
            return say("every subtraction game {}{}", moves(",".join(letters)), order), others or None
    order = say(" with moves ${} < …$", " < ".join(MOVES[: MOVES.index(places[-1]) + 1])) if places else ""
    order += " (0 for a move that it lacks)" * bool(set(places) - {"a"})
    return say("every subtraction game{}", order), given


def proved_on(claim: LengthsCertificate) -> list[Json]:
    """For each family, what is proved and on how much of it. `given` narrows the family's theorem."""
    return [
        {"game": ground.game, "given": ground.given, "whole": ground.whole}
        | {"cases": ground.cases, "derived": len(ground.derived)}
        | {"certificate": next((f"certificates/{t}" for t in ground.theorems if isinstance(t, str)), None)}
        | {"hypothesis": claim.given, "conclusion": claim.condition}
        for ground in claim.rests_on
    ]


def where(claim: LengthsCertificate) -> Prose:
    """One sentence, which starts with `PROVED_ON`."""
    whole = [ground.game for ground in claim.rests_on if ground.whole]
    sizes = [words for game, words in _EVERY_SET_OF.items() if game in whole]
    others = [game for game in whole if game not in _EVERY_SET_OF]
    partial = [ground for ground in claim.rests_on if ground.game not in whole]
    parts = [Prose(f"for every set of {' or '.join(sizes)}".replace("one move or", "one or"))] * bool(sizes)
    more = [f"{len(others) - _NAMED:,} more families"] * (len(others) > _NAMED)
    parts += [say("for {}", _listed([*map(moves, others[:_NAMED]), *more]))] * bool(others)
    parts += [_in_part(ground, spelled=ground.game == claim.game) for ground in partial[:_NAMED]]
    parts += [Prose(f"on parts of {len(partial) - _NAMED:,} more families")] * (len(partial) > _NAMED)
    parts = parts or [Prose("for every such set")]
    last = ", and " if parts[1:] else ""
    return say("{}{}{}{}.", PROVED_ON, join(", ", parts[:-1]), last, parts[-1])


def _in_part(ground: Ground, spelled: bool) -> Prose:
    which = "" if len(ground.derived) == ground.cases else f"{len(ground.derived):,} of "
    said = say("on {}{} of {}", which, _counted(ground.cases), _family(ground))
    cases = getattr(ground.theorems[0], "cases", ()) if spelled else ()
    conditions = [cases[place].when for place in ground.derived] if cases else ["True"]
    short = abbreviations(conditions, Sets.read(ground.game).parameters)
    conditions = [shortened(text, short) for text in conditions]
    if "True" in conditions or len(conditions) > _MOST_CASES or sum(map(len, conditions)) > _LONGEST_CASES:
        return said
    legend = [say("${} = {}$", name, text[1:-1]) for text, name in short.items()]
    said += say(": where {}", join("; or where ", (say("${}$", text) for text in conditions)))
    return said + (say(", with {}", _listed(legend)) if legend else "")


def _family(support: Support) -> Prose:
    return moves(support.game) + (say(" given ${}$", support.given) if support.given else "")


def _counted(cases: int) -> str:
    return "the one proved case" if cases == 1 else f"the {cases:,} proved cases"


def _listed(parts: Sequence[str]) -> Prose:
    return join(" and ", filter(None, [join(", ", parts[:-1]), *parts[-1:]]))


def _ward_finding(theorem: Theorem[Sets, WardCertificate]) -> Finding:
    certificate, supports = theorem.certificate, theorem.certificate.rests_on
    derived, cases = sum(len(s.derived) for s in supports), sum(s.cases for s in supports)
    names = list(map(_family, supports))
    more = f", and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    which = "all" if derived == cases else f"{derived:,} of the"
    proved = "the one proved case" if cases == 1 else f"{which} {cases:,} proved cases"
    theorems = "one theorem" if len(supports) == 1 else f"{len(supports):,} theorems"
    listed = f"The {'theorem is' if len(supports) == 1 else 'theorems are'} on " + join("; ", names[:_NAMED])
    grounds = [
        {"game": support.game, "given": support.given, "certificate": f"certificates/{support.file}"}
        | {"cases": support.cases, "derived": len(support.derived)}
        for support in supports
    ]
    said = say("Ward's conjecture holds on {} of {} about three moves: {}.", proved, theorems, WARD)
    said += say("\n  {}{}.", listed, more)
    ward = Subject("ward", certificate.game, certificate.convention, "Special cases of Ward's conjecture")
    return ward.states("ward", said, {"rests_on": grounds}, WARD_LATEX).proved(_WARD_THEOREM, theorem)
