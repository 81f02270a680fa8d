"""The studies that the report knows, in its order. Any other study gets a plain section."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from nimatlas.reporting.exhibits import Exhibit
from nimatlas.reporting.gallery import Gallery
from nimatlas.reporting.sections import chomp, families, graphs, heap, piles, subtraction, trees
from nimatlas.reporting.sections.learning import best, paper, terms, training
from nimatlas.store.folder import Store


class Section(NamedTuple):
    study: str
    title: str
    exhibits: Callable[[Store, Gallery], Iterable[Exhibit]] = lambda store, gallery: ()
    introduction: str = ""
    answer: Callable[[Store], str] = lambda store: ""  # to the study's question, in a sentence or two
    terms: tuple[tuple[str, str], ...] = ()  # its own words, and their meanings
    sequel: str | None = None  # a study whose answer and first chart its page shows too


SECTIONS = (
    Section(
        "conjectures",
        "Conjectures put to this run",
        introduction="These statements were listed in the run's config. Each was attacked, and is shown "
        "with its proof, the range that it survived, or its least counterexample.",
    ),
    Section(
        "subtraction",
        "Subtraction sets",
        subtraction.exhibits,
        "In the game {1, 3, 4}, a move takes 1, 3 or 4 tokens from one heap. The win table of any such game "
        "repeats in the end. From which heap on, and with what period? "
        "A sweep asks that of every set in a range.",
    ),
    Section(
        "families",
        "Families of subtraction games",
        families.exhibits,
        "{1, 2, 3} has period 4, {1, 3, 4} has period 7, and {1, 4, 5} has period 8. What of {1, n, n + 1}? "
        "A family is infinitely many games, and one theorem by cases can settle them all.",
    ),
    Section(
        "atlas",
        "The atlas of subtraction games",
        introduction="Theorems in which two or three moves vary at once.",
    ),
    Section(
        "piles",
        "Pile games",
        piles.exhibits,
        "Nim, and its relatives on several piles. The P-positions of a small box suggest a rule, "
        "a larger box tests it, and a decision procedure proves it for piles of every size.",
    ),
    Section(
        "heaps",
        "Octal and other one-heap games",
        heap.exhibits,
        "Here a move may split a heap in two, or choose from infinitely many amounts. Some of these games "
        "settle into a period after a long irregular start, and others show none.",
    ),
    Section(
        "mined",
        "Patterns mined from the tables",
        introduction="Statements that were fitted on the small cases of a table, attacked on the rest of it "
        "and far beyond, and then handed to the provers.",
    ),
    Section(
        "chomp",
        "Chomp",
        chomp.exhibits,
        "A move bites a square out of a bar of chocolate, with all that lies below it and to its right. "
        "The top left square is poisoned, and is never bitten. Which first bite wins?",
    ),
    Section(
        "graphs",
        "Games on graphs",
        graphs.exhibits,
        "Any finite game is a graph of positions and moves, and is solved by working back from its ends.",
    ),
    Section(
        "trees",
        "Game-tree sizes",
        trees.exhibits,
        "How large is a game? Positions, tree nodes and complete plays are counted from growing starts, "
        "and formulas are guessed from the counts. Where the rules allow, that for the positions is proved.",
    ),
    Section(
        "learning",
        "Learning automata: the paper, replicated",
        paper.exhibits,
        "Players that know no theory learn from their wins and losses. Their win rates are set beside the "
        "best possible, under each reading of the details that the paper leaves open.",
        best.answer,
        terms.PAPER,
        "training",
    ),
    Section(
        "training",
        "Against whom to train",
        training.exhibits,
        "An x-player makes the right move x% of the time, and otherwise a random one. To face y-players, "
        "against which x-players should a learner train?",
        training.answer,
        terms.TRAINING,
    ),
    Section("pairs", "The pairs {a, b, n}", introduction="Two moves are fixed, and the third is any n."),
    Section(
        "census",
        "The census of families",
        introduction="Families that were drawn from a grid of slopes and offsets, "
        "and not chosen for their patterns.",
    ),
)
_CONFIG_KEYS = {"mined": "subtraction", "census": "families", "pairs": "atlas", "training": "learning"}
_MINED_FROM = {"all-families": "families", "all-codes": "heaps", "all-boards": "chomp"}


def sections_for(studies: Iterable[str]) -> list[Section]:
    """The known sections, and one for each of these studies that has none."""
    unknown = set(studies) - {section.study for section in SECTIONS}
    return [*SECTIONS, *(Section(study, study[:1].upper() + study[1:]) for study in sorted(unknown))]


def out_of_date_notice(store: Store) -> str:
    """For the head of each page and export. It is empty unless `run --only` has left a study behind."""
    if not (keys := store.manifest.out_of_date):
        return ""
    studies = f"the study {keys[0]} stands" if len(keys) == 1 else f"the studies {', '.join(keys)} stand"
    return (
        f"Out of date: {studies} here as an earlier run made {'it' if len(keys) == 1 else 'them'}. "
        "The config or the program has changed since, and a whole run brings everything up to date."
    )


def config_key(study: str, kind: str) -> str:
    """The config's top-level key under which a study makes findings of this kind."""
    return _MINED_FROM.get(kind) or _CONFIG_KEYS.get(study, study)
