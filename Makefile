PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
# Python compiles a module when it is first used, and most never are.
PIP := $(BIN)/python -m pip install --no-compile --quiet --disable-pip-version-check --constraint constraints.txt
MANAGE := DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal
MAKEMESSAGES := makemessages --locale da --locale sv --no-obsolete --no-wrap --add-location file --ignore tests --ignore benchmarks --ignore docs

# Or every process of a test run compiles the source anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install demo dev test test-all lint bench translations screenshots

install: .venv/installed

demo: .venv/installed
	@$(BIN)/matspil demo --bind 127.0.0.1:$(PORT)

dev: .venv/installed
	@$(BIN)/matspil demo --bind 127.0.0.1:$(PORT) --no-serve
	DJANGO_SETTINGS_MODULE=config.development $(BIN)/python manage.py runserver 127.0.0.1:$(PORT)

test: .venv/dev-installed
	$(PYTEST) -m everyday $(ARGS)

test-all: .venv/dev-installed
	$(PYTEST) $(ARGS)

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint
	$(MANAGE) makemigrations --check --dry-run
	.ci/check-translations env DJANGO_SETTINGS_MODULE=tests.settings "$(CURDIR)/$(BIN)/python" manage.py $(MAKEMESSAGES)

bench: .venv/dev-installed
	$(BIN)/python -m benchmarks $(ARGS)

translations: .venv/dev-installed
	$(MANAGE) $(MAKEMESSAGES)
	$(MANAGE) compilemessages --ignore ".*"

screenshots: .venv/dev-installed
	$(BIN)/python -m tests.browser.screenshots

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "MatSpil needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable .
	@touch $@

.venv/dev-installed: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[dev]'
	@touch $@ .venv/installed
