PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test

demo:
	@PYTHON=$(PYTHON) sh .ci/setup demo
	$(BIN)/quizsmith build quiz

test:
	@PYTHON=$(PYTHON) sh .ci/setup test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/pytest -q -n auto
