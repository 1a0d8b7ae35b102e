from statistics import mean, stdev

from printed import assert_answer, draws, numbers, tables


def test_z_score_agrees_with_the_statistics_module():
    for question in draws("scaling.z-score"):
        ((values,),) = tables(question.prompt)
        sd, z = question.parts
        assert_answer(sd, stdev(values))
        assert_answer(z, (numbers(z.prompt)[0] - mean(values)) / stdev(values))
