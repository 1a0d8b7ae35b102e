import csv
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
from PIL import Image

from quizsmith.app.building.build import build
from quizsmith.app.grading.desk import Desk
from quizsmith.record.boxes import BOXES_NAME, read_boxes
from quizsmith.record.scans import Reading, ScannedPage, save_page
from quizsmith.web.folder import MARKER_COOKIE, Folder
from quizsmith.web.server import application

SPEC = """
title = "Quiz <script>1</script>"
[[question]]
id = "scaling.z-score"
[[question]]
id = "distance.outlier"
"""
STUDENTS = ["Ann <i>Lee</i>", "Bo Chen", "Cy Diaz"]


@pytest.fixture(scope="session")
def scanned_once(tmp_path_factory):
    """Three papers, each read rightly but unsurely, and one page with no code."""
    folder = tmp_path_factory.mktemp("class")
    (folder / "quiz.toml").write_text(SPEC)
    with open(folder / "class.csv", "w", newline="") as file:
        csv.writer(file).writerows([("id", "name"), *enumerate(STUDENTS, start=1)])
    out = folder / "quiz"
    build(folder / "quiz.toml", out=out, roster=folder / "class.csv", seed="1")
    Image.new("L", (612, 792), 255).save(folder / "page.jpg")
    picture, common = (folder / "page.jpg").read_bytes(), {"file": "scan.pdf", "time": "2026"}
    papers = read_boxes(out / BOXES_NAME)
    for version in Desk(out).exam().versions:
        paper = papers[version.label]
        right = {
            f"{n}{part.label}": part.shown
            for n, question in enumerate(version.questions, start=1)
            for part in question.parts
        }
        for number in range(1, paper.pages + 1):
            boxes = tuple(box for box in paper.boxes if box.page == number)
            page = ScannedPage(
                **common,
                id=f"{version.label.lower()}{number}",
                batch=version.label,
                index=number,
                status="matched",
                label=version.label,
                code=paper.code,
                layout=paper.layout,
                number=number,
                pages=paper.pages,
                size=paper.sizes[number - 1],
                boxes=boxes,
                readings={b.part: Reading(text=right[b.part], is_sure=False) for b in boxes},
            )
            save_page(out, page, picture)
    save_page(out, ScannedPage(**common, id="stray", batch="", index=1, status="unknown"), picture)
    return out


@pytest.fixture
def scanned(scanned_once, tmp_path):
    return shutil.copytree(scanned_once, tmp_path / "served" / "quiz")


@pytest.fixture
def stranger(scanned):
    """A browser that has not been given the link, whose token is "secret"."""
    app = application(Folder(scanned.parent), 8123, "secret")
    app.config.update(SERVER_NAME="localhost:8123", TESTING=True)
    return app.test_client()


@pytest.fixture
def client(stranger):
    stranger.get("/?token=secret")
    stranger.set_cookie(MARKER_COOKIE, "Ada")
    stranger.environ_base["HTTP_ORIGIN"] = "http://localhost:8123"
    return stranger


@pytest.fixture
def exam(scanned):
    """The address of the build."""
    return f"/exams/{next(iter(Folder(scanned).builds()))}"


@pytest.fixture
def serve():
    """Starts the real command, and gives its process and link."""
    with ExitStack() as stack:

        def start(folder):
            command = [sys.executable, "-m", "quizsmith", "serve", folder, "--no-browser"]
            server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
            stack.callback(server.kill)
            server.stdout.readline()
            return server, server.stdout.readline().decode().strip()

        yield start
