PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint verify

play: .venv/installed
	@$(BIN)/allfours $(ARGS)

test: .venv/installed-test
	$(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

lint: .venv/installed-test .venv/installed-lint node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

verify: .venv/installed-openspiel
	$(BIN)/allfours bench

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit("allfours needs Python 3.11 or newer: try make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/installed: pyproject.toml .venv/pyvenv.cfg
	@echo "Installing allfours into .venv, this once..."
	@$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/installed-%: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@ .venv/installed

node_modules/.installed: package.json
	npm install --no-audit --no-fund
	@touch $@
