# Each target first installs what it needs into .venv.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 15) and "Righto needs Python 3.15 or later: try make PYTHON=python3.15")
SERVER := $(shell command -v redis-server || command -v valkey-server)
EMBEDDED := $(if $(SERVER),,.venv/embedded)

.PHONY: run test lint bench pins

run: .venv/installed $(EMBEDDED)
	@$(BIN)/righto chat

test: .venv/dev $(EMBEDDED)
	$(BIN)/pytest -q -n 4 --dist loadfile

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# UTTERANCES=FILE takes the requests from a file of JSON lines: see docs/performance.md.
bench: .venv/dev .venv/peers/installed .venv/lean/installed $(EMBEDDED)
	$(BIN)/python -m benchmarks.speed $(UTTERANCES) \
		--baseline-python .venv/peers/bin/python --righto-python .venv/lean/bin/python

# Needs uv. Run it after changing the dependencies in pyproject.toml.
pins:
	uv pip compile -q --universal --python-version 3.15 --no-header --no-annotate \
		pyproject.toml -o requirements.txt
	uv pip compile -q --universal --python-version 3.15 --no-header --no-annotate \
		--all-extras -c requirements.txt pyproject.toml -o requirements-dev.txt

.venv/installed: pyproject.toml requirements.txt
	@$(PYTHON) -c '$(NEW_ENOUGH)'
	@echo "Installing Righto into .venv" >&2
	@test -x $(BIN)/pip && $(BIN)/python -c '$(NEW_ENOUGH)' 2>/dev/null || $(PYTHON) -m venv --clear .venv
	@$(INSTALL) -c requirements.txt -e . </dev/null >&2
	@touch $@

.venv/embedded: .venv/installed
	@$(INSTALL) -c requirements-dev.txt -e '.[embedded]' </dev/null >&2
	@touch $@

.venv/dev: .venv/installed requirements-dev.txt
	@$(INSTALL) -c requirements-dev.txt -e '.[dev,mcp]' </dev/null >&2
	@touch $@

.venv/peers/installed: benchmarks/requirements.txt
	@$(PYTHON) -m venv .venv/peers
	@.venv/peers/bin/pip install --quiet -r benchmarks/requirements.txt
	@touch $@

.venv/lean/installed: pyproject.toml requirements.txt
	@$(PYTHON) -m venv .venv/lean
	@.venv/lean/bin/pip install --quiet -c requirements.txt -e .
	@touch $@
