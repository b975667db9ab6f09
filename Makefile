# `make help` lists the targets. Only Python 3.11 or newer and make are needed.
# `make PYTHON=python3.12` names the Python that .venv is made from.
PYTHON ?= python3
JOBS ?= 2
ESSAY ?= building_times
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += --jobs=$(JOBS) --no-print-directory
endif
.DELETE_ON_ERROR:

# An active conda environment is used if the project is installed in it; otherwise .venv is.
ifneq ($(and $(CONDA_PREFIX),$(wildcard $(CONDA_PREFIX)/lib/python3*/site-packages/catan_lib-*)),)
BIN := $(CONDA_PREFIX)/bin
READY :=
else
BIN := .venv/bin
READY := .venv/.ready
endif
# nbval and JupyterLab start the kernel that they find first: let that be this environment's.
export JUPYTER_PREFER_ENV_PATH := 1
export PATH := $(abspath $(BIN)):$(PATH)
# `make FRESH=1` computes every experiment at the size that its essay gives.
export CATAN_COMPUTE := $(filter-out 0,$(FRESH))

NOTEBOOKS := $(sort $(wildcard notebooks/*.ipynb))
# The stamps are not committed, so a fresh clone runs every notebook whatever its files' dates.
STAMPS := $(NOTEBOOKS:notebooks/%.ipynb=build/stamps/%)

.PHONY: all experiments figures book test lint nbval lab panels bench tune mutate lowest help FORCE

all: build/stamps/gallery ## execute the notebooks that are out of date; write figures and results

build/stamps/gallery: $(STAMPS)
	@"$(BIN)/python" -m catan_kit.run.publish
	@touch $@

# This file is rewritten only when the digest of the code and its data changes, or FRESH does.
build/digest: FORCE | $(READY)
	@mkdir -p $(@D) && "$(BIN)/python" -m catan_kit.digest > $@.new
	@echo "$(CATAN_COMPUTE)" >> $@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

build/stamps/%: notebooks/%.ipynb build/digest uv.lock | $(READY)
	@echo "executing $<"
	@"$(BIN)/python" -m catan_kit.run.publish $< $(FORMAT)
	@mkdir -p $(@D) && touch $@

# The cheat sheet is made from the other essays' results.
$(filter %cheat_sheet,$(STAMPS)): $(filter-out %cheat_sheet,$(STAMPS))

experiments: $(READY) ## confirm the essays' long runs after an edit, or make them again (ESSAYS="05 06" for some)
	"$(BIN)/python" -m catan_kit.experiments $(ESSAYS)

figures: ## write every figure again, in more formats too: make figures FORMAT=svg,pdf
	@rm -rf build/stamps
	@$(MAKE) all

book: $(READY) ## build the committed notebooks into a site, at build/book/index.html
	"$(BIN)/python" docs/book/build.py build/book

test: lint ## run ruff, mypy, nbval and pytest; changes no tracked file
	@$(MAKE) nbval
	CATAN_FRESH="$(CURDIR)/build/nbval" "$(BIN)/python" -m pytest -q -n $(JOBS) --dist loadgroup

lint: $(READY)
	"$(BIN)/python" -m ruff check
	"$(BIN)/python" -m ruff format --check
	"$(BIN)/python" -m mypy

# nbval ignores pictures, so this run also exports every figure's numbers for pytest to compare.
# It repeats the small run of each long run that an essay uses.
nbval: $(READY)
	rm -rf build/nbval
	CATAN_OUT="$(CURDIR)/build/nbval" CATAN_EXPERIMENTS=check "$(BIN)/python" -m pytest -q -n $(JOBS) --dist loadscope \
		--nbval --nbval-current-env notebooks

# The whole project is served, so that the essays' links to the manual lead somewhere.
lab: $(READY) ## open the notebooks in JupyterLab
	"$(BIN)/python" -m jupyterlab --ip=127.0.0.1 --FileContentsManager.preferred_dir=notebooks

panels: $(READY) ## serve the four live panels on this machine
	"$(BIN)/catan" panels

bench: $(READY) ## time the library beside its peers
	"$(BIN)/python" -m benchmarks

tune: $(READY) ## search again for the standard player's weights
	"$(BIN)/python" -m catan_kit.run.tune

mutate: $(READY) ## change one rule at a time in a scratch copy, and see that nbval alone notices
	"$(BIN)/python" tests/mutate.py

lowest: $(READY) ## run an essay on the oldest versions that pyproject.toml allows, with Python 3.11
	rm -rf build/lowest
	"$(BIN)/python" -m uv venv -q --python 3.11 build/lowest/env
	"$(BIN)/python" -m uv pip install -q --python build/lowest/env --resolution lowest-direct .
	cd build/lowest && env/bin/catan run $(ESSAY) --format png,svg,pdf

help: ## list these targets
	@sed -n 's/^\([a-z]*\):.*## /\1|/p' Makefile | awk -F'|' '{printf "make %-10s %s\n", $$1, $$2}'

.venv/.ready: pyproject.toml uv.lock
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed")'
	@test -x build/uv/bin/uv || { $(PYTHON) -m venv build/uv && build/uv/bin/pip install -q uv; } \
		|| $(PYTHON) -m pip install -q --upgrade --target build/uv uv
	build/uv/bin/uv sync -q --frozen --all-extras --compile-bytecode \
		--python "$$($(PYTHON) -c 'import sys; print(sys.executable)')"
	@touch $@
