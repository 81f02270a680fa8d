# `snakemake --cores 2` runs every study in config.yaml, and writes the report.
# Another config: --configfile FILE. Another folder: --config results=DIR. One study: --config only=STUDY.
from snakemake.utils import min_version

from nimatlas.runner.plan import Plan
from nimatlas.runner.pool import benchmark_jobs
from nimatlas.runner.slurm import watch_jobs

min_version("9.27")
benchmark_jobs()
watch_jobs()

PLAN = Plan.for_snakemake(workflow)


rule all:
    input:
        PLAN.reported,
        PLAN.missing(),


include: "workflow/rules/enumerate.smk"
include: "workflow/rules/studies.smk"
include: "workflow/rules/lean.smk"
include: "workflow/rules/report.smk"
