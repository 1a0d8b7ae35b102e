import pytest

from quizsmith import Draw, stated


@pytest.mark.parametrize("blocks", [(), ("| a |\n|---|\n| 1 |",), ("{{ n }}", "    indented")])
def test_blocks_follow_the_prompt_just_as_they_are(blocks):
    problem = stated("\n    Take {{ n }}\n    rows.\n    ", *blocks, n=3)
    assert problem.prompt == "\n\n".join(["Take 3\nrows.", *blocks])


def test_a_story_takes_blocks_too():
    story = Draw(1).story()
    assert story.problem("{{ owner }}", "A table").prompt == f"{story.owner}\n\nA table"
