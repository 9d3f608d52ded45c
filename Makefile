PYTHON ?= python3
BIN := .venv/bin
ifeq ($(origin CC),default)
CC := gcc
endif

.PHONY: help play test lint legacy parity golden mutants bench tune screenshot figures package

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  make %-11s %s\n", $$1, $$2 }' Makefile

play: .venv/.play ## Play against the computer
	@$(BIN)/gofish classic

test: .venv/.dev ## Run the tests, with branch coverage enforced
	$(BIN)/pytest -q -n auto --cov

lint: .venv/.dev ## Run ruff and mypy --strict
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

legacy: build/fish ## Compile legacy/fish.c; run it as FISH_SEED=1 build/fish

build/fish: legacy/fish.c legacy/shim.c
	mkdir -p build
	$(CC) $(CFLAGS) -std=gnu89 -w -fno-inline -o $@ $^

.venv/.play: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m compileall -q gofish
	touch $@

.venv/.%: .venv/.play
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@
