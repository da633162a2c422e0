# Each target sets up what it needs in .venv, with uv if it is on PATH and with pip otherwise.
PYTHON ?= python3
PORT ?= 8000
SLOW := slow or rehearsal
BIN := .venv/bin
UV := $(shell command -v uv 2>/dev/null)

PYTEST := $(BIN)/pytest --numprocesses logical --maxprocesses 4 --dist worksteal

.PHONY: book runtime test check rehearse lint serve lab pdf bench

# Without npm, or without a network, the book is built all the same and says what it left out.
book: .venv/has-book
	-@$(BIN)/learnable runtime
	$(BIN)/learnable build

runtime: .venv/has-book
	$(BIN)/learnable runtime

test: .venv/has-dev
	$(PYTEST) -m "not slow and not rehearsal"

check: lint book test
	$(PYTEST) -m "$(SLOW)" --durations 15

rehearse: .venv/has-dev
	$(PYTEST) -m rehearsal tests/rehearsals

lint: .venv/has-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	@# Importing learnable first shows the linter all of its folders.
	$(BIN)/python -c 'import learnable, importlinter.cli as cli; cli.lint_imports_command(["--no-cache"])'
	npm run --silent lint

serve: book
	$(BIN)/learnable serve --port $(PORT)

lab: .venv/has-book .venv/has-lab
	$(BIN)/learnable notebooks
	PATH="$(CURDIR)/$(BIN):$$PATH" jupyter lab --ip 127.0.0.1 --allow-root --LabApp.default_url=/lab/tree/notebooks/contents.ipynb

pdf: .venv/has-pdf
	$(BIN)/learnable pdf

bench: .venv/has-dev
	@for script in benchmarks/*.py; do echo "== $$script"; $(BIN)/python $$script || exit 1; done

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Learnable needs Python 3.11 or later: make PYTHON=python3.12 ...")'
	$(if $(UV),uv venv --quiet --python "$$(command -v $(PYTHON))" .venv,$(PYTHON) -m venv .venv) || { rm -f $@; exit 1; }

.venv/has-%: pyproject.toml constraints.txt .venv/pyvenv.cfg
	$(if $(UV),,$(BIN)/python -m ensurepip > /dev/null)
	$(if $(UV),uv pip install --compile-bytecode --python $(BIN)/python,$(BIN)/python -m pip install) --quiet -c constraints.txt -e ".[$*,teach]"
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
