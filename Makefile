PYTHON ?= python3
BIN := .venv/bin
# Many tests wait on a timer, so more workers than cores still helps.
PYTEST := $(BIN)/pytest -n 4 --dist worksteal
ARENA := $(BIN)/allfours arena --seed 1
SMOKE := tests/cli tests/table tests/envs tests/arena/test_cluster.py tests/learn/test_command.py \
  tests/server/accounts tests/server/base tests/server/history tests/server/ratings \
  tests/server/tournaments tests/server/test_coach.py tests/server/test_pages.py \
  tests/server/hosting/test_backups.py tests/server/hosting/test_proxy.py \
  tests/server/tables/test_sockets.py \
  tests/server/tables/test_processes.py tests/server/hosting/test_launch.py
QUICK := tests/core tests/table tests/present tests/cli tests/server/tables/test_sockets.py \
  tests/server/test_pages.py

# Building the site needs Node. Where there is none, one is installed in .venv.
NODE := $(if $(shell command -v npm),,.venv/installed-node)
export PATH := $(PATH):$(CURDIR)/$(BIN)
export FRIENDS_URL

.PHONY: play test compiled check lint verify verify-slow verify-speed verify-strength verify-learning
.PHONY: site verify-lowest verify-coach verify-hosting verify-site

play: .venv/installed
	@$(BIN)/allfours $(ARGS)

site: .venv/installed-site $(NODE)
	@$(BIN)/allfours site --out dist/site --friends-url "$$FRIENDS_URL"

test: compiled $(NODE)
	$(PYTEST) $(ARGS)

# Once, for all the processes that the tests start.
compiled: .venv/installed-test
	$(BIN)/python -m compileall -q src
	$(BIN)/python -c 'from allfours import kernel; kernel.warm_up()'

# For use while working: ruff, and the tests that need no browser, PostgreSQL or compiled kernel.
check: .venv/installed-test .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/pytest -q -n 2 $(QUICK)

lint: .venv/installed-test .venv/installed-lint node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

# Many hours on two cores. `make -k verify` carries on past a part that misses its target.
verify: verify-slow verify-lowest verify-speed verify-strength verify-learning verify-coach verify-hosting verify-site

verify-slow: compiled $(NODE)
	$(PYTEST) -m slow $(ARGS)

# Every dependency at its lower bound, in an environment that is made afresh.
verify-lowest:
	$(PYTHON) -m venv --clear .venv-lowest
	.venv-lowest/bin/python tests/lowest_bounds.py > .venv-lowest/constraints.txt
	.venv-lowest/bin/python -m pip install --quiet --constraint .venv-lowest/constraints.txt \
	  --editable '.[dask,openspiel,pettingzoo,postgres]' httpx hypothesis pytest
	.venv-lowest/bin/pytest $(SMOKE)
	rm -rf .venv-lowest

verify-speed: .venv/installed-openspiel
	$(BIN)/allfours bench

verify-strength: .venv/installed
	$(BIN)/allfours study groans
	$(BIN)/allfours ratings bots
	$(BIN)/allfours ratings simulate
	for game in five-point ten-point smear pedro pidro; do \
	  $(ARENA) casual beginner --game $$game --groups 200 || exit; \
	done
	for pair in "beginner random" "casual beginner" "strong casual" "expert strong"; do \
	  $(ARENA) $$pair --game all-fours --groups 1500 && \
	  $(ARENA) $$pair --game trinidad --groups 200 && \
	  $(ARENA) $$pair --game setback --groups 60 && \
	  $(ARENA) $$pair --game ten-point --groups 80 || exit; \
	done
	for game in seven-up yorkshire pitch auction-pitch california-jack five-point ten-point smear pedro pidro; do \
	  $(ARENA) expert casual --game $$game --groups 200 || exit; \
	done
	for players in 3 5 6; do $(ARENA) expert casual --players $$players --groups 250 || exit; done
	$(ARENA) expert book-search --game setback --groups 200

verify-learning: .venv/installed
	$(BIN)/allfours train prove --steps 2000
	mkdir -p attacks
	$(BIN)/allfours train attack casual --seed 4 --watch 150 --steps 600 --pairs 400 --out attacks/casual.npz
	$(BIN)/allfours train attack expert --seed 4 --watch 2800 --steps 6000 --pairs 3200 --out attacks/expert.npz

verify-coach: .venv/installed
	$(BIN)/allfours study levels --games 30
	for game in all-fours trinidad setback ten-point pedro; do \
		$(BIN)/allfours study accuracy --game $$game || exit 1; \
	done
	$(BIN)/allfours study reasons
	$(BIN)/allfours study calibration
	for game in trinidad setback ten-point pedro; do \
		$(BIN)/allfours study calibration --game $$game --by-deal --games 600 --share 1 || exit 1; \
	done

verify-hosting: .venv/installed-test
	FAULT_ROUNDS=8 FAULT_TABLES=60 FAULT_SEED=2 $(BIN)/pytest -s tests/server/tables/test_faults.py
	$(BIN)/allfours load

verify-site: site .venv/installed-test
	$(BIN)/python -m tests.browser.app_benchmark dist/site
	$(BIN)/python -m tests.browser.table_benchmark pace
	$(BIN)/python -m tests.browser.table_benchmark frames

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
