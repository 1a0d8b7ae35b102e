"""The folder that holds what quizsmith keeps for this user."""

import os
from pathlib import Path


def home() -> Path:
    from platformdirs import user_data_path

    named = os.environ.get("QUIZSMITH_HOME")
    return Path(named).expanduser() if named else user_data_path("quizsmith", appauthor=False)
