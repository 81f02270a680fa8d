from nimatlas.studies import trees


rule tree_sizes:
    """Positions and tree nodes from each start, and their closed forms."""
    output:
        PLAN.outputs(trees.SIZES),
    shell:
        JOB
