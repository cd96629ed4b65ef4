ifeq ($(OS),Windows_NT)
PYTHON ?= py -3
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif

.PHONY: play test lint bench bytecode

play: .venv/game-installed
	@$(BIN)/fifteen

test: bytecode
	$(BIN)/pytest -q -n 5 --dist worksteal

# PARTS chooses what to measure. AGAINST names a commit to compare with.
bench: bytecode
	$(BIN)/python -m tests.benchmarks.speed $(PARTS)

# As in an installed copy, even where Python is told not to write it by itself.
bytecode: .venv/tools-installed
	$(BIN)/python -m compileall -q protocol server client bots app

lint: .venv/tools-installed node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --platform linux
	$(BIN)/mypy --platform darwin
	$(BIN)/mypy --platform win32
	$(BIN)/lint-imports
	npm run --silent lint

# Only these checks of the page's JavaScript need Node.
node_modules/installed: package.json
	npm install --silent --ignore-scripts
	@echo done > $@

.venv/game-installed: pyproject.toml $(wildcard client/fifteen_client/languages/*.po)
	@$(PYTHON) scripts/check_python.py
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	@echo done > $@

.venv/tools-installed: .venv/game-installed
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	@echo done > $@
