"""`python -m benchmarks [NAME...]`. The exit status is 1 if a target is missed or an answer is wrong."""

import sys

from benchmarks import (
    atlas,
    census,
    chomp,
    coverage,
    families,
    frontier,
    graphs,
    lean,
    learning,
    limits,
    long_game,
    octal,
    piles,
    published,
    scale,
    start,
    store,
    strategies,
    sweep,
    unsolved,
    workflow,
)

BENCHMARKS = {
    "start": start.run,
    "sweep": sweep.run,
    "frontier": frontier.run,
    "workflow": workflow.run,
    "store": store.run,
    "census": census.run,
    "families": families.run,
    "atlas": atlas.run,
    "pairs": atlas.run_pairs,
    "coverage": coverage.run,
    "piles": piles.run,
    "open": unsolved.run_open,
    "moves": unsolved.run_moves,
    "published": published.run,
    "values": published.run_variants,
    "strategies": strategies.run,
    "lean": lean.run,
    "lean-census": lean.run_census,
    "octal": octal.run,
    "scale": scale.run,
    "long": long_game.run,
    "graphs": graphs.run,
    "learning": learning.run,
    "chomp": chomp.run,
    "limits": limits.run,
}
USUAL = ("start", "sweep", "workflow")  # the others take many minutes

names = sys.argv[1:] or USUAL
if unknown := set(names) - set(BENCHMARKS):
    sys.exit(f"There is no benchmark {', '.join(sorted(unknown))}. Choose from: {', '.join(BENCHMARKS)}.")
met = [BENCHMARKS[name]() for name in names]
sys.exit(0 if all(met) else 1)
