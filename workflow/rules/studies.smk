from nimatlas.studies import atlas, chomp, conjectures, families, graphs, heap, piles, proofs, subtraction, trees
from nimatlas.studies.learning import jobs as learning
from nimatlas.studies.sweeps import jobs as sweeps, mining, screens

# Each rule's name, task and description. These jobs start from the rules of their games.
COMPUTE = {
    "subtraction_game": (subtraction.GAME, "One listed game: its win table, periods and formula, proved."),
    "sweep_shard": (sweeps.SHARD, "The periods of a range of sets, addressed by rank."),
    "sweep_tally": (sweeps.TALLY, "The records, histogram and checksums of a range of sets."),
    "family": (families.FAMILY, "One listed family: its members, and its theorem for every n."),
    "census_shard": (families.CENSUS, "A few families of the census, each with its theorem."),
    "atlas_theorem": (atlas.THEOREM, "One family in two or three parameters."),
    "atlas_pairs": (atlas.PAIRS, "{a,b,n} for every n, for a few pairs a < b."),
    "heap_games": (heap.GAMES, "A few listed one-heap games: tables, periods and exceptions."),
    "octal_shard": (heap.CENSUS, "The periods of a range of octal codes."),
    "octal_mining": (heap.MINE, "Conjectures on the edits of a code that keep its nim-values."),
    "pile_game": (piles.GAME, "The P-positions of a box, their rule, and the guesses that died."),
    "pile_values": (piles.VALUES, "The nim-values of a box, and their formula."),
    "pile_families": (piles.FAMILY, "One rule for all values of a game's parameters."),
    "any_piles": (piles.ANY_PILES, "One rule for every number of piles."),
    "chomp_box": (chomp.BOX, "The P-positions in a box, the winning first bites, and the rule for two rows."),
    "graph_game": (graphs.GRAPH, "The outcome and the distance to the end of every node."),
    "tree_sizes": (trees.SIZES, "One game's counts of positions and plays, and formulas for them."),
    "learning_paper": (learning.PAPER, "Each strategy against each opponent, under each reading."),
    "training_game": (learning.TRAINING, "The regret against each y-player, after each x-player's training."),
    "conjecture_formula": (conjectures.GAME, "A user's formula for a game's P-positions, judged."),
    "conjecture_shard": (screens.SCREEN, "All the conditions on a long sweep, tried on a range of its sets."),
}

# These look for patterns in the tables that those have written.
DETECT = {
    "sweep_totals": (sweeps.TOTALS, "One sweep's checksums and longest period."),
    "sweep_mining": (mining.MINE, "Conjectures that fit the small sets, tried on the larger ones."),
    "conjecture_condition": (conjectures.SWEEP, "A user's condition on the sets of a sweep, judged."),
    "family_mining": (families.MINE, "Conjectures on the coefficients that make a family's lengths grow."),
    "atlas_ward": (atlas.WARD, "Ward's conjecture, derived on each proved case of the atlas."),
    "atlas_coverage": (atlas.COVERAGE, "How many small three-move sets lie in a proved case of the atlas."),
    "octal_totals": (heap.SUMMARY, "What the census of octal codes found."),
    "training_answer": (learning.ANSWER, "Which partner is best to train against."),
}

# This one follows each of them that has findings.
EXPLAIN = {"written_proofs": (proofs.ARGUMENTS, "The proofs to read, with their strategies.")}

# The miner is the longest job, so it starts as soon as it can, and so does what it waits for.
FIRST = {"sweep_mining": 2, "sweep_shard": 1, "atlas_theorem": 1}

for name, (task, description) in (COMPUTE | DETECT | EXPLAIN).items():

    rule:
        name:
            name
        input:
            ancient(PLAN.inputs(task)),
        output:
            PLAN.outputs(task),
        log:
            PLAN.log(PLAN.outputs(task)[0]),
        benchmark:
            PLAN.benchmark(PLAN.outputs(task)[0])
        threads: 1
        priority: FIRST.get(name, 0)
        resources:
            **PLAN.resources(task),
        run:
            PLAN.do(log[0], threads, bench_record)

    workflow.get_rule(name).docstring = description
