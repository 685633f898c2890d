PYTHON ?= python3
BIN = .venv/bin
NEW_ENOUGH = 'import sys; sys.exit(sys.version_info < (3, 11))'

.PHONY: run test lint

# An environment whose Python is too old, or is gone, is built again.
ifneq ($(shell $(BIN)/python -c $(NEW_ENOUGH) 2>/dev/null && echo usable),usable)
.PHONY: $(BIN)/python .venv/app .venv/dev
endif

run: .venv/app
	$(BIN)/deoexplore

test: .venv/dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	@$(PYTHON) -c $(NEW_ENOUGH) || { echo "DEO Explore needs Python 3.11 or later. Name one: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv --clear .venv

.venv/app: pyproject.toml | $(BIN)/python
	@echo "Setting up. The first time, this takes a few minutes."
	$(BIN)/pip install --quiet --requirement requirements.txt
	touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	@echo "Setting up. The first time, this takes a few minutes."
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@ .venv/app
