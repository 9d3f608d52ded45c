PYTHON ?= python3
BIN := .venv/bin
ifeq ($(origin CC),default)
CC := gcc
endif

.PHONY: always help setup play test sweep lint legacy parity steps history practice golden mutants slips unsound bench strength chances habits tune screenshot figures package mac windows

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  make %-11s %s\n", $$1, $$2 }' Makefile

setup: .venv/.play ## Install the gofish command into .venv

play: .venv/.play ## Play against the computer
	@$(BIN)/gofish

# Some tests wait on other programs, so three workers suit even two cores.
test: .venv/.dev ## Run the tests; ARGS=--cov also demands 95% branch coverage
	$(BIN)/pytest -q -n 3 --dist worksteal -m 'not sweep' $(ARGS)

sweep: .venv/.dev ## Run the exhaustive tests, which play thousands of games or sessions
	$(BIN)/pytest -q -n auto --dist worksteal -m sweep

lint: .venv/.dev ## Run ruff and mypy --strict
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

legacy: build/fish ## Compile legacy/fish.c; run it as FISH_SEED=1 build/fish

parity: .venv/.play ## Compare the port with fish.c; pass options as ARGS='--sessions 10000'
	$(BIN)/gofish parity $(ARGS)

steps: .venv/.play ## Compare each program in docs/steps with fish.c; takes ARGS as parity does
	@for step in docs/steps/[0-9]_*.py; do echo "$$step"; \
	  $(BIN)/gofish parity --candidate $$step $(ARGS) || exit; done

history: ## Build build/history, a git repository of the refactoring in small moves
	$(PYTHON) tools/history.py

practice: .venv/.play ## Set up one move of the refactoring for you to make, as with MOVE=10
	@$(BIN)/python tools/practice.py -- "$$MOVE"

golden: .venv/.play ## Record the goldens again from fish.c
	$(BIN)/gofish golden

mutants: .venv/.play ## Plant faults in fish.c, and count those that the harness catches
	$(BIN)/python tools/mutants.py $(ARGS)

slips: .venv/.play ## Print the scores of typical slips; ARGS=--pairs tries them two at a time
	$(BIN)/python tools/slips.py $(ARGS)

unsound: .venv/.play ## Plant undefined behaviour in a C++ solution, and see what is found
	$(BIN)/python tools/unsound.py

bench: .venv/.bench ## Measure speed, start-up and memory
	$(BIN)/python tools/bench.py $(ARGS)

strength: .venv/.play ## Measure the expert's win rates
	$(BIN)/python tools/strength.py $(ARGS)

chances: .venv/.dev ## Measure how true the hints' chances come
	$(BIN)/python tools/chances.py $(ARGS)

habits: .venv/.play ## Measure what each habit of docs/how-to-win.md is worth
	$(BIN)/python tools/habits.py

tune: .venv/.dev ## Learn the expert's weights again
	$(BIN)/python tools/tune.py $(ARGS)

screenshot: .venv/.play ## Redraw docs/table.svg from the real program
	$(BIN)/python tools/screenshot.py

figures: .venv/.dev ## Print the case study's before-and-after figures
	$(BIN)/python tools/figures.py

package: .venv/.dev ## Build the sdist and the wheel, and try the wheel outside the checkout
	$(BIN)/python tools/check_package.py $(ARGS)

AS_ON_A_MAC := PATH="$$PWD/tools/mac/bin:$$PWD/$(BIN):$$PATH" PYTHONPATH="$$PWD/tools/mac"
mac: .venv/.dev ## Run mypy, the tests and the hand-out's checks as on a Mac; needs clang and libc++
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin
	$(AS_ON_A_MAC) $(BIN)/pytest -q -n 3 --dist worksteal -m 'not sweep' $(ARGS)
	rm -rf build/mac
	$(BIN)/gofish assignment build/mac/starter
	cp -R build/mac/starter build/mac/solution
	cp -R tools/solution/. build/mac/solution
	$(AS_ON_A_MAC) $(MAKE) -C build/mac/starter check smells
	$(AS_ON_A_MAC) $(MAKE) -C build/mac/solution check smells mark

windows: .venv/.dev ## Try the game with Windows Python under Wine; needs wine and micromamba
	$(BIN)/python tools/check_windows.py $(ARGS)

build/fish: legacy/fish.c legacy/shim.c
	mkdir -p build
	$(CC) $(CFLAGS) -std=gnu89 -fsigned-char -w -o $@ $^

# An environment works only where it was made, so it is made again after a move or a copy.
IS_NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
.venv/.home: always
	@$(BIN)/python $(IS_NEW_ENOUGH) && [ "$$(cat $@ 2>/dev/null)" = "$$(pwd -P)" ] && exit; \
	  $(PYTHON) $(IS_NEW_ENOUGH) || { echo "This needs Python 3.11 or later, and $(PYTHON) is not \
	that. Install a newer one, and name it, as in: make play PYTHON=python3.13" >&2; exit 1; }; \
	  $(PYTHON) -m venv --clear .venv && pwd -P >$@

.venv/.play: pyproject.toml .venv/.home
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m compileall -q gofish
	touch $@

.venv/.dev .venv/.bench: .venv/.%: pyproject.toml constraints.txt .venv/.home
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[$*]'
	$(BIN)/python -m compileall -q gofish
	touch .venv/.play $@
