import numpy as np
import pandas as pd
import pytest
from mlxtend.frequent_patterns import apriori, association_rules

COUNTS = {
    ("jam",): 2,
    ("tea",): 3,
    ("whole milk",): 3,
    ("jam", "tea"): 2,
    ("tea", "whole milk"): 2,
}
LAYOUTS = {
    "ones": ("tea,jam,whole milk\n1,1,0\n1,1,1\n0,0,1\n1,0,1\n", ""),
    "words": ("id;tea;jam;whole milk\n1;Yes;Y;no\n2;yes;TRUE;T\n3;N;N;Y\n4;Y;N;Y\n", ""),
    "ticks": ("id,tea,jam,whole milk\n1,x,X,\n2,x,x,x\n3,,,x\n4,x,,x\n", ""),
    "weka": ("tea,jam,whole milk\nt,t,?\nt,t,t\n?,?,t\nt,?,t\n", ""),
    "quantities": (
        "id,tea,jam,whole milk\n1,2,10,\n2,1,1,0.5\n3,0,0.0,3\n4,1,,1\n",
        "--quantities",
    ),
    "lists": (
        'id,bought\n1,"tea, jam"\n2,"Tea,jam,whole milk,tea"\n3,whole milk\n4,"tea, whole milk"\n',
        "--items bought",
    ),
    "semicolons": (
        "id,bought\n1,tea; jam\n2,tea;jam;whole milk\n3,whole milk\n4,tea;whole milk;\n",
        "--items bought --basket id",
    ),
    "r and python": (
        'id\tbought\n1\t{tea,jam}\n2\tc("tea", "jam", "whole milk")\n3\t[\'whole milk\']\n'
        "4\t['tea', 'whole milk']\n",
        "--items bought",
    ),
    "a row an item": (
        "order,item\n7,tea\n7,jam\n8,tea\n8,jam\n9,whole milk\n5,tea\n5,whole milk\n8,whole milk\n",
        "--items item --basket order",
    ),
    "a cell an item": (
        "id,a,b,c\n1,tea,jam,\n2,tea,jam,whole milk\n3,whole milk,NA,NA\n4,tea,whole milk,\n",
        "--items a,b,c",
    ),
    "lines": ("tea,jam\ntea,jam,whole milk\nwhole milk\ntea,whole milk\n", "--lines"),
    "padded lines": (
        "tea\tjam\t\ntea\tjam\twhole milk\nwhole milk\t\t\ntea\twhole milk\n",
        "--lines",
    ),
}


def counts(results):
    return {tuple(found["items"]): found["count"] for found in results["itemsets"]}


@pytest.mark.parametrize(
    ("seed", "n", "support", "confidence", "largest"),
    [(1, 16, 0.25, 0.5, None), (2, 300, 0.05, 0.61, None), (3, 64, 0.125, 0, 3)],
)
def test_itemsets_and_rules_agree_with_mlxtend(solve, seed, n, support, confidence, largest):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.random((n, 7)) < rng.uniform(0.3, 0.8, 7), columns=list("gbcdefa"))
    options = ["--support", support, "--confidence", confidence]
    options += ["--max-size", largest] if largest else []
    ours = solve("association", frame.astype(int).to_csv(index=False), *options)
    sets = apriori(frame, support, use_colnames=True, max_len=largest)
    assert {frozenset(s["items"]): s["support"] for s in ours["itemsets"]} == pytest.approx(
        dict(zip(sets.itemsets, sets.support, strict=True))
    )
    theirs = association_rules(sets, n, metric="confidence", min_threshold=confidence)
    found = {(frozenset(r["left"]), frozenset(r["right"])): r for r in ours["rules"]}
    assert len(ours["rules"]) == len(theirs) > 10
    for rule in theirs.itertuples():
        own = found[rule.antecedents, rule.consequents]
        assert [own["support"], own["confidence"], own["lift"]] == pytest.approx(
            [rule.support, rule.confidence, rule.lift]
        )
    assert [r["lift"] for r in ours["rules"]] == pytest.approx(sorted(theirs.lift, reverse=True))


@pytest.mark.parametrize(("text", "options"), LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_gives_the_same_baskets(solve, text, options):
    results = solve("association", text, *options.split(), "--support", 0.5)
    assert (results["baskets"], counts(results)) == (4, COUNTS)


def test_lines_of_many_lengths_are_split_at_their_tabs(solve):
    text = "".join("\t".join(f"no. {i}" for i in range(size)) + "\n" for size in range(1, 9))
    results = solve("association", text, "--lines", "--support", 0.8)
    assert counts(results) == {("no. 0",): 8, ("no. 1",): 7, ("no. 0", "no. 1"): 7}


def test_an_item_on_its_own_row_keeps_its_comma(solve):
    text = 'order,item\n1,"tea, green"\n1,jam\n2,"tea, green"\n'
    results = solve("association", text, "--items", "item", "--basket", "order", "--support", 1)
    assert counts(results) == {("tea, green",): 2}


def test_a_minimum_that_is_met_exactly_is_met(solve):
    # In floating point, 0.07 × 100 and 0.28 × 25 are both a little over 7.
    text = "a,b\n" + "1,1\n" * 7 + "1,0\n" * 18 + "0,0\n" * 75
    results = solve("association", text, "--support", 0.07, "--confidence", 0.28)
    assert sorted(rule["confidence"] for rule in results["rules"]) == [0.28, 1]


def test_a_basket_with_a_gap_can_be_left_out(solve):
    results = solve("association", "a,b\n1,1\n1,NA\n0,1\n", "--drop-missing")
    assert (results["baskets"], counts(results)) == (2, {("a",): 1, ("b",): 2, ("a", "b"): 1})


@pytest.mark.parametrize(
    ("text", "options", "said"),
    [
        ("a,b\n1,0\n1,\n", "", "the value is missing"),
        ("a,b\n1,0\n1,3\n", "", "add --quantities"),
        ("a,b\n1,0\n1,-3\n", "--quantities", "not a quantity"),
        (LAYOUTS["lists"][0], "", "as --items"),
        (LAYOUTS["lines"][0], "", "add --lines"),
        (LAYOUTS["a row an item"][0], "--items item", "with --basket"),
        (LAYOUTS["a row an item"][0], "--basket order", "needs --items"),
        (LAYOUTS["lists"][0], "--items bought --lines", "not both"),
        ("a,b\n1,0\n1,1\n", "--support 30", "For 30%, give 0.3"),
        ("a,b\n1,0\n1,1\n", "--support 0", "above 0"),
        ("a,b\n1,0\n1,1\n", "--confidence nan", "from 0 to 1"),
        ("a,b,c,d,e,f,g,h,i,j,k,l\n" * 2, "--lines", "over 250,000 rules"),
    ],
)
def test_a_refusal_says_what_to_do(refusal, text, options, said):
    assert said in " ".join(refusal("association", text, *options.split()).split())
