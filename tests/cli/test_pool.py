import multiprocessing

from quizsmith.publish.pool import in_parallel
from quizsmith.render.pdf import lay_out


def test_a_process_that_has_set_a_page_never_forks():
    lay_out("<p>Text</p>", "a4", 11)
    with in_parallel(abs, [-1, -2], 2) as results:
        kinds = {type(child).__name__ for child in multiprocessing.active_children()}
        assert list(results) == [1, 2]
    assert kinds == {"SpawnProcess"}
