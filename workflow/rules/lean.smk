from nimatlas.studies import proofs


checkpoint lean_list:
    """Wait for the findings, which name the theorems for Lean."""
    input:
        ancient(lambda wildcards: PLAN.unasked()),
    output:
        touch(PLAN.listed),
    log:
        PLAN.log(PLAN.listed),
    localrule: True


rule lean_theorem:
    """Export one theorem, and have Lean check it."""
    input:
        ancient(PLAN.file),
    output:
        temp(PLAN.verdict("{theorem}")),
    log:
        PLAN.log(PLAN.verdict("{theorem}")),
    benchmark:
        PLAN.benchmark(PLAN.verdict("{theorem}"))
    threads: 1
    resources:
        **PLAN.resources(megabytes=3000, minutes=30),
    run:
        PLAN.do(log[0], threads, bench_record)


rule lean_verdicts:
    """Gather Lean's verdicts on one job's theorems, with their files."""
    input:
        lambda wildcards: PLAN.verdicts(wildcards, checkpoints.lean_list),
    output:
        PLAN.outputs(proofs.VERDICTS),
    log:
        PLAN.log(PLAN.outputs(proofs.VERDICTS)[0]),
    benchmark:
        PLAN.benchmark(PLAN.outputs(proofs.VERDICTS)[0])
    threads: 1
    localrule: True
    resources:
        **PLAN.resources(proofs.VERDICTS),
    run:
        PLAN.do(log[0], threads, bench_record)
