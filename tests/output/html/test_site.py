"""The drill as a site: what is written, and how it opens with its host gone."""

import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from browsers import chromium
from quizsmith.app.studying.practice import practice
from quizsmith.output.html.site import SITE_FILES
from quizsmith.runtime.errors import InputError

# The worker has settled once its only copy is of the posting on show.
IS_KEPT = """async () => {
  const posting = document.querySelector("meta[name=posting]").content;
  for (let wait = 0; wait < 300; wait++) {
    const [keys, worker] = [await caches.keys(), await navigator.serviceWorker.ready];
    const isActive = !worker.installing && !worker.waiting && worker.active.state === "activated";
    if (isActive && keys.length === 1 && keys[0].endsWith(posting)) return true;
    await new Promise((done) => setTimeout(done, 100));
  }
}"""


@pytest.fixture
def post(tmp_path):
    def write(title="Week 3", out="site"):
        spec = tmp_path / "spec.toml"
        spec.write_text(f'title = "{title}"\n[[question]]\nid = "scaling.z-score"')
        return practice(spec, exact=True, site=True, variants=1, jobs=1, out=tmp_path / out).path

    return write


class Host(SimpleHTTPRequestHandler):
    def send_head(self):
        del self.headers["If-Modified-Since"]  # Two postings may fall within one second.
        return super().send_head()

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")  # So that only the worker keeps a copy.
        super().end_headers()


@contextmanager
def hosted(folder, port=0):
    with ThreadingHTTPServer(("127.0.0.1", port), partial(Host, directory=folder)) as server:
        Thread(target=server.serve_forever).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def test_it_installs_opens_with_its_server_stopped_and_updates_when_reposted(post, tmp_path):
    port = 0
    with chromium() as browser:
        context = browser.new_context()
        for title in ("Week 3", "Week 4"):
            post(title)
            page = context.new_page()
            with hosted(tmp_path, port) as port:
                page.goto(f"http://127.0.0.1:{port}/site/")
                expect(page.locator("h1")).to_have_text(title)
                assert page.evaluate(IS_KEPT)
                manifest = context.new_cdp_session(page).send("Page.getAppManifest")
                assert (manifest["errors"], title in manifest["data"]) == ([], True)
            page.close()
            for ending in ("", "index.html?from=home"):
                page = context.new_page()
                page.goto(f"http://127.0.0.1:{port}/site/{ending}")
                expect(page.locator("h1")).to_have_text(title)
                page.get_by_role("button", name="Practise", exact=True).click()
                expect(page.get_by_label("Your answer")).to_be_visible()
                page.close()


def test_it_replaces_only_its_own_unchanged_files(post):
    site = post()
    (site / "CNAME").write_text("mine")
    assert "Week 4" in (post("Week 4") / "index.html").read_text("utf-8")
    (site / "index.html").write_text("edited")
    with pytest.raises(InputError, match="has been changed"):
        post("Week 5")
    assert [(site / name).read_text() for name in ("CNAME", "index.html")] == ["mine", "edited"]


@pytest.mark.parametrize(
    ("name", "words"), [("index.html", "is in the way"), ("exam.json", "its answers")]
)
def test_a_folder_with_another_page_or_an_exam_is_refused(post, tmp_path, name, words):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / name).write_text("{}")
    with pytest.raises(InputError, match=words):
        post()
    assert [path.name for path in (tmp_path / "site").iterdir()] == [name]


def test_the_command_writes_the_same_files_in_a_zip(run, tmp_path):
    words = ["--topic", "scaling", "--count", 1, "--variants", 1, "--jobs", 1, "--site"]
    assert run("practice", *words, "--out", tmp_path / "site.zip").exit_code == 0
    with zipfile.ZipFile(tmp_path / "site.zip") as archive:
        assert archive.namelist() == list(SITE_FILES)
