"""Small sample sizes, as a sentence gives them."""

IN_WORDS = {4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight"}
