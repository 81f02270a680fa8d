# Another interpreter needs an environment of its own: make test PYTHON=python3.15 VENV=.venv-3.15
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
READY := $(VENV)/.ready

.PHONY: run test test-slow test-slurm bench install pins rulegraph

run: $(READY)  ## the whole workflow; pass options as in: make run ARGS="--config quick"
	$(BIN)/nimatlas run $(ARGS)

test: $(READY)
	@$(BIN)/python -c 'import duckdb' || { echo "The tests need DuckDB, and on x86-64 it needs AVX2."; false; }
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n 2 --dist loadfile -m "not slow"

test-slow: $(READY)  ## the rest: whole runs, the pages in a browser, and long searches
	$(BIN)/pytest -n 2 --dist loadfile -m slow

test-slurm: $(READY)  ## on a real one-node Slurm; needs root, and Debian's slurm-wlm, munge and iproute2
	tests/slurm/one_node.sh $(BIN)/pytest --verbose tests/slurm

bench: $(READY)  ## one benchmark alone, as in: make bench ARGS=sweep
	$(BIN)/python -m benchmarks $(ARGS)

install: $(READY)

rulegraph: $(READY)  ## the picture in docs/workflow.md; needs graphviz
	$(BIN)/snakemake --rulegraph | $(BIN)/python workflow/rulegraph.py | tred | dot -Tsvg \
		-Grankdir=LR -Gnodesep=0.08 -Granksep=0.7 -Nheight=0.28 -Epenwidth=1 -Etailport=e -Eheadport=w \
		-o docs/rulegraph.svg

pins:  ## after a change of dependencies; needs uv
	uv pip compile --quiet --universal --python-version 3.11 --extra dev \
		--no-header --no-annotate --output-file constraints.txt pyproject.toml

$(READY): pyproject.toml constraints.txt
	@$(PYTHON) workflow/prerequisites.py
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	$(BIN)/python -m compileall -q src  # pip does that for all but an editable package
	@touch $@
