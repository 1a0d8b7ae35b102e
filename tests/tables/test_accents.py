import json
import unicodedata

import pytest

ROWS = ["café,thé", "café,thé", "café,été", "bar,été", "bar,été", "bar,thé"]


@pytest.mark.parametrize("typed", ["NFC", "NFD"])
def test_an_accented_word_is_one_category_in_either_unicode_form(run, tmp_path, typed):
    def solved(forms, typed):
        lines = map(unicodedata.normalize, forms * 4, ["marché,goût", *ROWS])
        (tmp_path / "data.csv").write_text("\n".join(lines), encoding="utf-8")
        words = unicodedata.normalize(typed, "--y goût --x marché --at café --json").split()
        return json.loads(run("solve", "naive-bayes", tmp_path / "data.csv", *words).stdout)

    assert solved(["NFD", "NFC"], typed) == solved(["NFC", "NFC"], "NFC")
