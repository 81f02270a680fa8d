rule publish:
    """Name this config's shards in the manifest, and set aside those of earlier ones.

    The manifest is no output, for Snakemake would remove it before the new one is written.
    """
    input:
        PLAN.shards,
        ancient(PLAN.file),
    output:
        touch(PLAN.published),
    log:
        PLAN.log(PLAN.published),
    benchmark:
        PLAN.benchmark(PLAN.published)
    threads: 1
    localrule: True
    resources:
        **PLAN.resources(),
    run:
        PLAN.do(log[0], threads, bench_record)


rule report:
    """The pages and charts.

    No page is an output, for Snakemake would delete a user's file of that name.
    """
    input:
        PLAN.published,
    output:
        touch(PLAN.reported),
    log:
        PLAN.log(PLAN.reported),
    benchmark:
        PLAN.benchmark(PLAN.reported)
    threads: 2
    localrule: True
    resources:
        **PLAN.resources(),
    run:
        PLAN.do(log[0], threads, bench_record)
