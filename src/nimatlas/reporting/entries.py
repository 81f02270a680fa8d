"""A finding as the report shows it: its address, its heading and its gist.

>>> address("1,n,n+1/normal/outcome")
'1-n-n-1-normal-outcome-dd4b0385c7da'
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from nimatlas.algebra.printing import bits
from nimatlas.claims.arguments import Argument
from nimatlas.claims.findings import point_text
from nimatlas.claims.prose import Prose, join, moves, say
from nimatlas.claims.subject import narrowed
from nimatlas.claims.terms import SequenceName, play_name, sequence_name
from nimatlas.claims.wording import is_short
from nimatlas.claims.words import word_legend
from nimatlas.errors import InputError
from nimatlas.kinds.multifamily.claims.by_answer import Told, told
from nimatlas.kinds.multifamily.claims.shown import divisions_in, shortened_word
from nimatlas.kinds.multifamily.statement import abbreviations, shortened, sums_of
from nimatlas.registry.notation import parse_game
from nimatlas.reporting.literature import citations as literature
from nimatlas.reporting.literature.classical import CLASSICAL
from nimatlas.reporting.sections.learning.verdicts import verdict
from nimatlas.rules.ruleset import Ruleset
from nimatlas.store.findings.claims import ByCases, Case, Claim, Ground, Learning, Periodic, Ward
from nimatlas.store.findings.proofs import InLean
from nimatlas.store.findings.reader import Stored
from nimatlas.store.writing import CERTIFICATES, digest

_LONGEST_GIST = 240  # characters
_LONGEST_CASES = 100  # characters of the cases that a gist spells out
_LONGEST_PERIOD = 30  # characters of a period that a gist names
_MOST_CASES = 40  # on a page
_MOST_PERIODS = 4
_SEQUENCES: dict[str, SequenceName] = {"outcome": "outcome", "values": "values"}


def address(text: str) -> str:
    """A name for a file or an anchor, which is the same in every run."""
    return f"{re.sub('[^a-z0-9]+', '-', text.lower())[:60].strip('-')}-{digest(text)}".lstrip("-")


def page_of(finding_id: str) -> str:
    """The path of a finding's page, within the report's folder."""
    return f"findings/{address(finding_id)}.html"


def copy_of(certificate: str) -> str:
    """Where the report keeps its copy of a certificate."""
    return f"{CERTIFICATES}/{PurePosixPath(certificate).name}"


@dataclass(frozen=True, kw_only=True)
class Entry(Stored[Claim]):
    argument: Argument | None = None  # the proof to read
    lean: InLean | None = None  # if the run asked Lean

    @property
    def is_in_lean(self) -> bool:
        return self.lean is not None and self.lean.status == "accepted"

    @property
    def lean_file(self) -> str:
        """Where the report keeps the file for Lean."""
        return f"lean/{PurePosixPath(self.certificate or '').stem}.lean"

    @cached_property
    def rules(self) -> Ruleset | None:
        """Its game, unless that is a file, or many games."""
        with suppress(InputError):
            return parse_game(self.game, self.claim.piles, files=False)
        return None

    @property
    def sequence(self) -> SequenceName | None:
        return self.claim.sequence or (_SEQUENCES.get(self.topic) if self.is_periodic else None)

    @property
    def is_periodic(self) -> bool:
        """Whether it is about one sequence, with a term for each heap."""
        return isinstance(self.claim, Periodic)

    @cached_property
    def page(self) -> str:
        return page_of(self.id)

    @property
    def copy(self) -> str | None:
        return self.certificate and copy_of(self.certificate)

    @property
    def failure(self) -> Prose:
        """The counterexample in a few words. For a claim about all sets, it is a set."""
        if named := self.evidence.part("counterexample"):
            return named
        point = self.counterexample or {}
        taken = (str(move) for name, move in point.items() if len(name) == 1 or name.startswith("move_"))
        return moves(",".join(taken)) if point and self.kind == "all-sets" else point_text(point)

    @cached_property
    def citations(self) -> list[literature.Citation]:
        keys = (key for key in self.claim.notes.sources if key in CLASSICAL)
        return [*literature.citations_of(self.id, self.statement), *map(literature.cite, keys)]

    @property
    def known(self) -> str:
        """Why a conjecture is no news, or nothing. Sources on subtraction games may only conjecture it."""
        if self.kind in ("piles", "anypiles") and self.citations and not self.claim.notes.sources:
            return "A published theorem has it, at least in substance."
        return self.claim.notes.known or ""

    @property
    def heading(self) -> str:
        return self.claim.name or self.title

    @property
    def _is_named_claim(self) -> bool:
        """A pile game's name stands for its title. Any other is of the whole statement."""
        return bool(self.claim.name) and self.study != "piles"

    @property
    def note_on_bits(self) -> Prose:
        """What the statement's bitwise signs mean. A nim-sum alone needs no note."""
        formulas = "".join(text for kind, text in self.statement.pieces() if kind == "formula")
        signs = [sign for sign in bits.MEANINGS if sign in formulas]
        meanings = (say("$u {} v$ is {}", sign, bits.MEANINGS[sign]) for sign in signs)
        return say("Here {}.", join("; ", meanings)) if set(signs) - {"^"} else Prose()

    @cached_property
    def about(self) -> Prose:
        """The subheading, such as "outcomes, misère play, given n > 3"."""
        if self._is_named_claim or self.kind in ("all-sets", "ward", "coverage") or self.study == "mined":
            return Prose()  # the statement says it
        sequence, given = self.sequence and sequence_name(self.sequence), self.claim.given
        return narrowed(", ".join(filter(None, (sequence, play_name(self.convention)))), given or None)

    @property
    def cases(self) -> tuple[Case, ...]:
        return self.claim.cases if isinstance(self.claim, ByCases) else ()

    @cached_property
    def by_answer(self) -> list[Told]:
        """The periods of a theorem that has too many cases for a page."""
        if not isinstance(self.claim, ByCases) or not self.claim.summary:
            return []
        return told(sums_of(self.game), self.claim.summary, self.status == "proved")

    @property
    def shown_cases(self) -> tuple[Case, ...]:
        return () if self.by_answer else self.cases[:_MOST_CASES]

    @property
    def rests_on(self) -> tuple[Ground, ...]:
        return self.claim.rests_on if isinstance(self.claim, Ward) else ()

    @cached_property
    def legend(self) -> dict[str, str]:
        """A name for each quotient and remainder by a parameter."""
        texts = [text for c in self.shown_cases for text in (c.when, c.preperiod, c.period, c.losing)]
        texts += (division for case in self.shown_cases for division in divisions_in(case.word or ""))
        texts += (text for one in self.by_answer for text in one.group.formulas)
        parameters = isinstance(self.claim, ByCases) and self.claim.parameters
        return abbreviations(filter(None, texts), parameters) if parameters else {}

    @property
    def word_legend(self) -> list[Prose]:
        """How to read the words that stand for the cases' sequences."""
        shown = (c for c in self.shown_cases if self.sequence == "values" or not is_short(c.losing))
        return list(
            word_legend([line for c in shown for line in (c.word or "").splitlines()], self.convention)
        )

    def condition(self, case: Case) -> str:
        """A case's condition without the family's domain, which the page states once above the cases."""
        assert isinstance(self.claim, ByCases)
        return case.when.removeprefix(f"{self.claim.domain} and ")

    def positions(self, case: Case) -> tuple[str | None, str | None]:
        """Its `losing` and its `word`, with the legend's names."""
        word = case.word and shortened_word(case.word, self.legend)
        return case.losing and shortened(case.losing, self.legend), word

    def cells(self, case: Case) -> list[str | None]:
        """Its condition and its lengths, with the legend's names."""
        return [text and self.short(text) for text in (self.condition(case), case.preperiod, case.period)]

    def short(self, formula: str) -> str:
        return shortened(formula, self.legend)

    @cached_property
    def proved_cases(self) -> list[Case]:
        return self.claim.proved if isinstance(self.claim, ByCases) else []

    @cached_property
    def lines(self) -> list[Prose]:
        """The statement's lines, without the opening, which the heading repeats."""
        return [line for _, line in (self.statement if self._is_named_claim else self.said).lines()]

    @property
    def is_brief(self) -> bool:
        """Whether the gist is the whole of the result."""
        if self.cases:
            sizes = (len(self.condition(case)) + len(case.period or "") for case in self.cases)
            return len(self.cases) == len(self.proved_cases) <= 3 and sum(sizes) <= _LONGEST_CASES
        return len(self.lines[0]) <= _LONGEST_GIST

    @property
    def verdict(self) -> Prose:
        """Where the statement's first line only asks the question."""
        return Prose(verdict(self.claim) if isinstance(self.claim, Learning) else "")

    @cached_property
    def gist(self) -> Prose:
        """The result in a line or two, for a list."""
        if self.verdict:
            return self.verdict
        if isinstance(self.claim, ByCases):
            return self._gist_of_cases(self.claim.domain)
        (said, *rest), losing = self.lines, self.claim.losing
        if self.is_periodic and losing and len(losing) <= _LONGEST_CASES:
            said += say(" Heap $x$ is P exactly when ${}$", losing)
        elif self.kind == "anypiles":
            said = join(" ", (line + "." * (not line.endswith(".")) for line in self.lines))
        elif self.kind == "sweep":
            said = join(" ", [said, *rest[:1]])
        elif rest and not said.endswith((".", losing or ".", bits.bracketed(losing or "."))):
            said += ", " + join("; ", rest)
        if len(said) > _LONGEST_GIST:
            said = said.cut(0, said.rfind(" ", 0, _LONGEST_GIST)) + " …"
        if said[:2].isalpha() and all(span.start for span in said.spans):
            said = said[0].upper() + said.cut(1, len(said))
        return said + ("" if said.endswith((".", "…")) else ".")

    def _gist_of_cases(self, domain: str) -> Prose:
        if [case.when for case in self.proved_cases] == [domain]:
            only = self.cases[0]
            return say("The period is ${}$, and the preperiod ${}$.", only.period, only.preperiod)
        if self.is_brief:
            parts = (say("${}$ if ${}$", case.period, self.condition(case)) for case in self.cases)
            return say("The period is {}.", join("; ", parts))
        proved, rest = len(self.proved_cases), len(self.cases) - len(self.proved_cases)
        common = [one.group.period for one in sorted(self.by_answer, key=lambda one: -one.group.members)]
        periods = list(dict.fromkeys(filter(None, [*common, *(case.period for case in self.proved_cases)])))
        named = [say("${}$", period) for period in periods[:_MOST_PERIODS] if len(period) <= _LONGEST_PERIOD]
        text = say("{} proved", {0: "No case is", 1: "One case is"}.get(proved, f"{proved:,} cases are"))
        if named:
            more = "; and others" if len(named) < len(periods) else ""
            text += say(", with the period{} {}{}", "s" * (len(periods) > 1), join("; ", named), more)
        return text + (". The rest is not proved." if rest and proved else ".")
