"""Clusters described by their means, set against the overall mean and SD of each variable."""

from dataclasses import dataclass

from quizsmith.methods import scaling
from quizsmith.working.formula import Mistake
from quizsmith.working.numbers import Exact, size
from quizsmith.working.sheet import Working
from quizsmith.working.steps import Scores


@dataclass(frozen=True)
class Profile:
    names: list[str]
    sizes: list[int]
    centres: list[list[Exact]]
    means: list[Exact]
    sds: list[Exact]

    def sides(self, cluster: int) -> list[str]:
        pairs = zip(self.centres[cluster], self.means, strict=True)
        return ["above" if centre > mean else "below" for centre, mean in pairs]


def read_profile(work: Working, fit: Profile, cluster: int, variable: int) -> None:
    """Step `z` for one mean, and the decision `cause`: what sets the cluster of one apart."""
    x, mean, sd = fit.centres[cluster][variable], fit.means[variable], fit.sds[variable]
    mistakes = [scaling.BACKWARDS, scaling.BY_VARIANCE]
    work.step(scaling.Z_SCORE, x=x, mean=mean, s=sd, mistakes=mistakes)
    lone = fit.sizes.index(1)
    work.say(f"Cluster {lone + 1} has one member, so it is an outlier and not a group.")
    scores, gaps = {}, {}
    for name, x, mean, sd in zip(fit.names, fit.centres[lone], fit.means, fit.sds, strict=True):
        option = name[0].upper() + name[1:]
        scores[option] = work.step(scaling.Z_SCORE, of=name, x=x, mean=mean, s=sd)
        gaps[option] = size(x - mean)
    work.decide(
        "cause",
        max(scores, key=lambda option: size(scores[option])),
        among=scores,
        label="Most unusual",
        because="its z-score is the farthest from 0",
        mistakes={Mistake("compared the unscaled gaps"): max(gaps, key=gaps.__getitem__)},
        compares=Scores("highest", scores, by_size=True),
    )
