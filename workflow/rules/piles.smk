from nimatlas.studies import piles


rule pile_box:
    """The P-positions of a box, their rule, and the guesses that died."""
    output:
        PLAN.outputs(piles.BOX),
    shell:
        JOB
