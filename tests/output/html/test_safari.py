"""No Safari runs here, so the page is searched for likely things that Safari 16.0 lacks."""

import re
from importlib.resources import files

import pytest

LACKING = {
    ".js": (
        r"\(\?<[=!]|\bstatic \{|CompressionStream\(|DecompressionStream\(|\.groupBy\(|fromAsync"
        r"|withResolvers|WellFormed\(|\.(union|intersection|difference|isSubsetOf)\("
        r"|\.(keys|values|entries)\(\)\.(map|filter|find|some|every|reduce|toArray)\("
        r"|requestIdleCallback|checkVisibility|startViewTransition|[pP]opover|OffscreenCanvas"
        r"|URL\.(canParse|parse)|fromBase64|RegExp\.escape|adoptedStyleSheets|scrollend"
    ),
    ".css": (
        r"color-mix\(|light-dark\(|text-wrap|@(property|scope|starting-style)|field-sizing"
        r"|content-visibility|scrollbar-gutter|\dr?lh\b|&|@media[^{]*[<>]|:user-(in)?valid"
    ),
}


@pytest.mark.parametrize("suffix", LACKING)
def test_the_page_uses_nothing_known_to_be_lacking(suffix):
    folder = files("quizsmith.templates") / "web"
    texts = {f.name: f.read_text("utf-8") for f in folder.iterdir() if f.name.endswith(suffix)}
    assert len(texts) > 1
    found = {name: re.search(LACKING[suffix], text) for name, text in texts.items()}
    assert {name: match[0] for name, match in found.items() if match} == {}
