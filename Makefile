PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -q -n auto --dist worksteal -rfEs
PAGE_BIN := .tools/page/node_modules/.bin

# Without bytecode, each process that a test starts would compile Fulda again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test whole long fuzz games faults installs deploys lint servers

run: .venv/.runtime
	@$(BIN)/fulda run

test: .venv/.dev servers
	$(PYTEST) -m "not long and not whole" $(PYTEST_ARGS)

whole: .venv/.dev servers
	$(PYTEST) -m "whole and not long" $(PYTEST_ARGS)

long: .venv/.dev servers
	$(PYTEST) -m long $(PYTEST_ARGS)

fuzz: .venv/.dev
	$(BIN)/pytest -q -n auto -rfEs -l -m "" --fuzz 100 tests/fuzz $(PYTEST_ARGS)

games: .venv/.runtime
	$(BIN)/python -m tests.whole.random_games $(GAMES_ARGS)

installs: .venv/.runtime
	$(BIN)/python -m tests.installed $(WAYS)

deploys: .venv/.dev
	$(BIN)/python -m tests.deploy.clean_root $(BASE)

faults: .venv/.dev servers
	$(BIN)/python -m tests.whole.faults $(FAULTS_ARGS)

lint: .venv/.dev servers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(PAGE_BIN)/biome ci --error-on-warnings
	$(PAGE_BIN)/tsc

servers:
	@sh tests/fetch-servers.sh

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Fulda needs Python 3.11 or later. Try: make PYTHON=python3.11" >&2; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.runtime: requirements/runtime.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q --disable-pip-version-check -r requirements/runtime.txt -e .
	@touch $@

.venv/.dev: requirements/dev.txt .venv/.runtime
	$(BIN)/pip install -q --disable-pip-version-check -r requirements/dev.txt
	@touch $@
