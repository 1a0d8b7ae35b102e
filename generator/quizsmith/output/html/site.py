"""The drill page as a site, which installs to a home screen and opens offline."""

import hashlib
import io
import json
import zipfile
from importlib.resources import files

from jinja2 import Template
from PIL import Image, ImageDraw

_PAGE, _MANIFEST, _WORKER = "index.html", "manifest.json", "service-worker.js"
_ICONS = {"icon-192.png": 192, "icon-512.png": 512}
SITE_FILES = (_PAGE, _MANIFEST, _WORKER, *_ICONS)

_BLUE, _PAPER = "#2457d6", "#f2f5fb"
_HEAD = f"""<link rel="manifest" href="{_MANIFEST}" crossorigin="use-credentials">
<link rel="apple-touch-icon" href="icon-192.png">
<meta name="theme-color" content="{_BLUE}">
<meta name="posting" content="%s">
<script>navigator.serviceWorker?.register("{_WORKER}").then((r) => r.update()).catch(() => {{}});
</script>
</head>"""


def site_files(title: str, page: bytes) -> dict[str, bytes]:
    """By name. The worker names the page's digest, so a new page makes browsers fetch both."""
    version = hashlib.sha256(page).hexdigest()[:16]
    page = page.replace(b"img-src data:", b"img-src 'self' data:", 1)
    manifest = {
        "name": f"Practice: {title}",
        "short_name": title,
        "start_url": _PAGE,
        "display": "standalone",
        "theme_color": _BLUE,
        "background_color": _PAPER,
        "icons": [
            {"src": name, "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
            for name, size in _ICONS.items()
        ],
    }
    worker = (files("quizsmith.templates") / "web" / "site-worker.jinja").read_text("utf-8")
    names = [name for name in SITE_FILES if name != _WORKER]
    return {
        _PAGE: page.replace(b"</head>", (_HEAD % version).encode(), 1),
        _MANIFEST: json.dumps(manifest, indent=1).encode(),
        _WORKER: Template(worker).render(version=version, names=names).encode(),
        **{name: _icon(size) for name, size in _ICONS.items()},
    }


def site_zip(title: str, page: bytes) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in site_files(title, page).items():
            archive.writestr(name, content)
    return data.getvalue()


def _icon(size: int) -> bytes:
    """A tick, well inside the circle that a phone may cut the icon to."""
    image, data = Image.new("RGB", (1000, 1000), _BLUE), io.BytesIO()
    ImageDraw.Draw(image).line([(290, 520), (440, 670), (720, 350)], "white", 90, joint="curve")
    image.resize((size, size)).save(data, "PNG")
    return data.getvalue()
