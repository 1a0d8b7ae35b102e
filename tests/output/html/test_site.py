"""The drill as a site: what is written, and how it opens with its host gone."""

import json
import shutil
import subprocess
import zipfile
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread, Timer

import pytest
from playwright.sync_api import expect

from browsers import chromium
from quizsmith.app.studying.practice import practice
from quizsmith.output.html.site import SITE_FILES
from quizsmith.runtime.errors import InputError

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")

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


@contextmanager
def firefox(profile, port):
    """Playwright cannot drive the system's Firefox, so the page works itself and prints."""
    settings = {
        "browser.dom.window.dump.enabled": True,
        # Firefox's own calls home go no further than the test's server.
        "network.proxy.type": 1,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        **{f"network.proxy.{kind}": "127.0.0.1" for kind in ("http", "ssl")},
        **{f"network.proxy.{kind}_port": port for kind in ("http", "ssl")},
    }
    profile.mkdir()
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items())
    (profile / "user.js").write_text("".join(lines))
    words = ["--headless", "--no-remote", "--profile", profile, f"http://127.0.0.1:{port}/site/"]
    with subprocess.Popen([FIREFOX, *words], stdout=subprocess.PIPE, encoding="utf-8") as process:
        patience = Timer(120, process.terminate)
        patience.start()
        try:
            yield (json.loads(line[8:]) for line in process.stdout if line.startswith("student "))
        finally:
            patience.cancel()
            process.terminate()


@pytest.mark.skipif(not FIREFOX, reason="needs Firefox")
def test_firefox_drills_sets_a_mock_exam_and_opens_with_the_server_stopped(post, tmp_path):
    site, seen = post(), {}
    shutil.copy(site / "icon-192.png", site / "icon.png")  # One that the worker does not keep.
    student = Path(__file__).with_name("firefox_student.js").read_text("utf-8")
    right = "const RIGHT = unpacked(DATA.questions['scaling.z-score'])[0].parts[0].answer;"
    with (site / "index.html").open("a", encoding="utf-8") as page:
        page.write(f"<script>{right}{student}</script>")
    with (
        ExitStack() as host,
        firefox(tmp_path / "profile", host.enter_context(hosted(tmp_path))) as said,
    ):
        for name, words in said:
            seen[name] = words
            if name == "kept":
                host.close()
            if name in ("offline", "error"):
                break
    assert seen.get("error") is None
    assert "Not right" in seen["wrong"]
    assert "Hint 1" in seen["wrong"]
    assert seen["right"] == "✓ Right."
    assert "1 of 2 parts right" in seen["mock"]
    assert "Your own lines" in seen["crib"]
    assert "2 of 2 parts right" in seen["offline"]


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
