"""Times quizsmith, and a peer beside it. See docs/performance.md."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import click
import psutil

SPEC = Path(__file__).with_name("ten.toml").resolve()
QUIZSMITH = str(Path(sys.executable).with_name("quizsmith"))

_SAMPLE_SECONDS = 0.25
_START_UP_RUNS = 9


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def megabytes(process: psutil.Process) -> float:
    """Of it and its children. Where the system says so, a shared page counts once."""
    total = 0
    with suppress(psutil.Error):
        for each in (process, *process.children(recursive=True)):
            memory = each.memory_full_info()
            total += getattr(memory, "pss", memory.rss)
    return total / 1e6


def run(command: list[str], *, watch_memory: bool) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        # The drill reads "quit" at its first prompt, and keeps its history in the scratch folder.
        typed = Path(scratch, "typed")
        typed.write_text("quit\n")
        words = [word.replace("{out}", f"{scratch}/out") for word in command]
        environment = os.environ | {"QUIZSMITH_HOME": scratch}
        peak, start = 0.0, time.perf_counter()
        with typed.open() as keys:
            process = subprocess.Popen(
                words, stdin=keys, stdout=subprocess.DEVNULL, env=environment
            )
        sampled = start
        while watch_memory and process.poll() is None:
            time.sleep(0.01)
            if time.perf_counter() - sampled > _SAMPLE_SECONDS:
                with suppress(psutil.Error):
                    peak = max(peak, megabytes(psutil.Process(process.pid)))
                sampled = time.perf_counter()
        if process.wait():
            raise click.ClickException(f"{shlex.join(words)} failed.")
        return Cost(time.perf_counter() - start, peak)


def in_turn(commands: list[list[str]], runs: int) -> list[Cost]:
    """Alternating, so that a busy machine slows each alike. Watching memory would take a core."""
    rounds = [[run(c, watch_memory=False).seconds for c in commands] for _ in range(runs)]
    return [Cost(median(times), 0) for times in zip(*rounds, strict=True)]


def report(case: str, cost: Cost, against: str, other: Cost | None) -> None:
    memory = f"{cost.megabytes:.0f} MB" if cost.megabytes else ""
    ratio = (
        f"{against}, {other.seconds:.3g} s | {cost.seconds / other.seconds:.2f}" if other else "|"
    )
    click.echo(f"| {case} | {cost.seconds:.3g} s | {memory} | {ratio} |")


def build(versions: int) -> list[str]:
    return [QUIZSMITH, "build", str(SPEC), "--versions", str(versions), "--out", "{out}"]


@click.command()
@click.option("--peer", default="", help="A command, with {n} for versions and {out} for a folder.")
@click.option("--runs", default=3, type=click.IntRange(1), help="Of the 1- and 30-version builds.")
def main(peer: str, runs: int) -> None:
    click.echo("| Case | Time | Memory | Against | Ratio |\n|---|---|---|---|---|")
    for case, words, code in (
        ("`--help`", ["--help"], "pass"),
        ("`list`", ["list"], "pass"),
        ("first drill question", ["drill", "midterm"], "import sympy"),
    ):
        commands = [[QUIZSMITH, *words], [sys.executable, "-c", code]]
        ours, theirs = in_turn(commands, _START_UP_RUNS)
        report(case, ours, f'`python -c "{code}"`', theirs)
    for versions, case in ((1, "1 version"), (30, "30 versions")):
        rival = [shlex.split(peer.replace("{n}", str(versions)))] if peer else []
        ours, *others = in_turn([build(versions), *rival], runs)
        ours = Cost(ours.seconds, run(build(versions), watch_memory=True).megabytes)
        report(case, ours, "the peer", others[0] if others else None)
    report("300 versions", run(build(300), watch_memory=True), "30 versions", ours)


if __name__ == "__main__":
    main()
