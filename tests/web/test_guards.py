import io
import shutil
import socket

import pytest

from quizsmith.app.grading.desk import Desk
from quizsmith.web.guards import UPLOAD_MB


@pytest.mark.parametrize("address", ["/", "/?token=", "/?token=sécret", "/static/app.js", "/none"])
def test_nothing_is_served_without_the_token(stranger, address):
    assert stranger.get(address).status_code == 403


def test_the_token_is_traded_for_a_cookie_that_scripts_cannot_read(stranger):
    reply = stranger.get("/?token=secret")
    cookie = stranger.get_cookie("quizsmith-8123")
    assert (reply.location, cookie.http_only, cookie.same_site) == ("/", True, "Lax")
    assert stranger.get("/").status_code == 200


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("HTTP_HOST", "other.example:8123"),
        ("HTTP_HOST", "localhost:8124"),
        ("HTTP_ORIGIN", "http://localhost:8124"),
        ("HTTP_ORIGIN", "null"),
    ],
)
def test_another_host_or_origin_is_refused(client, exam, name, value):
    assert client.post(f"{exam}/undo").status_code == 303
    client.environ_base.pop(name, None)
    headers = {name.removeprefix("HTTP_").title(): value}
    assert client.post(f"{exam}/undo", headers=headers).status_code == 403
    assert client.get("/?token=secret", headers=headers).status_code == 403


def test_a_form_with_no_origin_is_refused(client, exam):
    del client.environ_base["HTTP_ORIGIN"]
    assert client.post(f"{exam}/undo").status_code == 403


@pytest.mark.parametrize("screen", ["/", "/pages", "/grid"])
def test_users_text_stays_text_and_nothing_comes_from_outside(client, exam, screen):
    reply = client.get(exam + screen)
    assert "&lt;" in reply.text
    assert not any(text in reply.text for text in ("<i>Lee", "<script>1", "://"))
    assert reply.headers["Content-Security-Policy"].startswith("default-src 'none'")


@pytest.mark.parametrize("linked", ["exam.json", "scanned", "scanned/a1.jpg"])
def test_a_link_out_of_the_folder_is_not_followed(client, exam, scanned, tmp_path, linked):
    assert client.get(f"{exam}/pictures/a1.jpg").mimetype == "image/jpeg"
    (scanned / linked).symlink_to(shutil.move(scanned / linked, tmp_path / "outside"))
    reply = client.get(f"{exam}/pictures/a1.jpg")
    assert (reply.status_code, "leads out of the folder" in reply.text) == (422, True)


def test_a_linked_build_is_not_listed(client, scanned, scanned_once):
    (scanned.parent / "linked").symlink_to(scanned_once)
    listed = client.get("/").text
    assert (">quiz<" in listed, "linked" in listed) == (True, False)


@pytest.mark.parametrize("address", ["/static/../base.html", "/exams/quiz/", "/exams/../"])
def test_an_address_is_never_a_path(client, address):
    assert client.get(address).status_code == 404


def test_a_large_upload_is_refused_with_the_limit(client, exam, scanned):
    file = io.BytesIO(bytes(UPLOAD_MB * 10**6 + 1)), "responses.csv"
    reply = client.post(f"{exam}/responses", data={"responses": file})
    assert (reply.status_code, f"up to {UPLOAD_MB} MB" in reply.text) == (413, True)
    assert Desk(scanned, "Ada").undo() is None


def test_a_taken_port_is_explained(run, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("serve", tmp_path, "--port", taken.getsockname()[1])
    assert done.exit_code == 2
    assert "is taken" in done.stderr
    assert "leave out --port" in done.stderr


def test_a_missing_folder_is_explained(run, tmp_path):
    done = run("serve", tmp_path / "none")
    assert (done.exit_code, "no such folder" in done.stderr) == (2, True)
