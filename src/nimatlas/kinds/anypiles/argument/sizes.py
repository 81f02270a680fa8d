"""The proof to read of one rule on several numbers of piles: that of a pile game for each."""

from nimatlas.algebra.formulas.tree import Truth
from nimatlas.algebra.numerations import NUMERATIONS
from nimatlas.algebra.verdict import Budget
from nimatlas.claims.arguments import Argument, Section
from nimatlas.claims.prose import Prose, join, say
from nimatlas.kinds.anypiles.claims.aggregates import COLUMNS, Aggregated
from nimatlas.kinds.anypiles.claims.sizes import Size, SizesCertificate
from nimatlas.kinds.anypiles.prove.sizes import sized
from nimatlas.kinds.anypiles.rules.game import AnyPiles
from nimatlas.kinds.piles.argument.parts.outcomes import Frame, finished, outcome_argument, unlinked
from nimatlas.kinds.piles.argument.parts.setting import STEPS, listed
from nimatlas.kinds.piles.argument.shapes.digits import column_sums
from nimatlas.kinds.piles.argument.shapes.largest import largest_piles
from nimatlas.kinds.piles.argument.tables.tidying import tidy
from nimatlas.kinds.piles.argument.writing import ending_of
from nimatlas.kinds.piles.prove.strategy.checker import Task
from nimatlas.kinds.piles.prove.strategy.logic import Logic
from nimatlas.kinds.piles.rules.game import PileGame

_MOST_SEARCHED, _MOST_PILES = 6, 4  # sizes for which a table is sought, and their piles


def write(game: AnyPiles, certificate: SizesCertificate, topic: str) -> Argument:
    rules = game.game
    assert isinstance(rules, PileGame)
    rule, misere = Aggregated.parse(certificate.rule, rules.parameters), certificate.convention == "misere"
    first = min(certificate.sizes, key=lambda size: (abs(size.piles - 3), abs(sum(size.values) - 2)))
    sections, gaps, searched = list[Section](), dict[str, list[Prose]](), 0
    for size in sorted(certificate.sizes, key=lambda size: size != first):
        played = sized(rules, size.piles, size.values)
        frame = Frame(misere, ending_of(played, size.ranking))
        formula, modulus, base = rule.on(
            played.variables, dict(zip(rules.parameters, size.values, strict=True))
        )

        if modulus:
            is_bare = [tidy(formula.at({COLUMNS: n}).condition) for n in (0, 1)] == [
                Truth(False),
                Truth(True),
            ]
            found = column_sums(played, modulus, frame, None) if is_bare and base == 2 else None
        else:
            found = largest_piles(played, formula.condition, frame)
            if not found and searched < _MOST_SEARCHED and size.piles <= _MOST_PILES:
                searched, logic = (
                    searched + 1,
                    Logic(played, NUMERATIONS.get(size.numeration or ""), budget=Budget(STEPS)),
                )
                found = outcome_argument(Task.of_outcomes(played, logic, formula.condition, misere), frame)
        name = _name(size, rules.parameters)
        if not found:
            gaps.setdefault("the proof is the checker's alone", []).append(name)
            continue
        if found.missing:
            gaps.setdefault(found.missing[:-1], []).append(name)
        parts = tuple(map(unlinked, found.sections))
        sections.append(Section(heading="The game on " + name, sections=parts, further=bool(sections)))
    missing = [say("on {}, {}", listed(names), gap) for gap, names in gaps.items()]
    return finished(sections, missing, None, None)


def _name(size: Size, parameters: str) -> Prose:
    values = [say("${} = {}$", *value) for value in zip(parameters, size.values, strict=True)]
    return join(
        " with ", [f"{size.piles} pile{'s' * (size.piles != 1)}", *([listed(values)] if values else [])]
    )
