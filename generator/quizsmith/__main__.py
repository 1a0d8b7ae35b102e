"""`python -m quizsmith`."""

from quizsmith.cli.main import main

if __name__ == "__main__":
    main()
