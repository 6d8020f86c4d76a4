"""Times a proof on one and on two Ray workers, and simulates that of 5x8 on many.

`cluster.py measure` or `cluster.py simulate PROOF SECONDS`, where each line of the file SECONDS
has the processor time of the job that wrote the same line of PROOF.
"""

import heapq
import json
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from mastermind_engine import _native, cluster

BOARD, TOTAL = "5x7", 85645


def measure(workers: int) -> float:
    cluster.start_local(workers)
    import ray

    with tempfile.TemporaryDirectory() as folder:
        proof, start = Path(folder, "proof.jsonl"), time.perf_counter()
        best = cluster.prove(_native.Proving(json.dumps({"board": BOARD, "proof": str(proof)})))
        seconds = time.perf_counter() - start
    ray.shutdown()
    assert best.proved and best.total == TOTAL
    return seconds


def place(line: str) -> str:
    fields = json.loads(line)
    return json.dumps([fields["turns"], fields.get("guess")])


@dataclass
class Job:
    seconds: float
    # Only a tree or a split adds to the list of jobs. This one was listed after so many of them.
    listed_after: int
    # Which of them it gave, if any.
    gives: int | None


def recorded_jobs(proof: Path, seconds: list[float]) -> list[Job]:
    header, *lines = proof.read_text().splitlines(keepends=True)
    board = "{pegs}x{colors}".format(**json.loads(header))
    proving = _native.Proving(json.dumps({"board": board}))
    listed: dict[str, int] = {}
    jobs, given = [], 0
    for line, took in zip(lines, seconds[1:], strict=True):
        listed = {job: listed.get(job, given) for job in map(place, proving.jobs())}
        is_claim = "at_least" in json.loads(line)
        jobs.append(Job(took, listed.pop(place(line), given), None if is_claim else given))
        given += not is_claim
        proving.record(line)
    return jobs


def simulate(jobs: list[Job], cores: int) -> float:
    """Each job takes as long as it did, and waits for all trees and splits that came before it."""
    free = [0.0] * cores
    given_at: dict[int | None, float] = {}
    for job in sorted(jobs, key=lambda job: job.listed_after):
        ready = max((given_at[index] for index in range(job.listed_after)), default=0.0)
        end = max(heapq.heappop(free), ready) + job.seconds
        heapq.heappush(free, end)
        given_at[job.gives] = end
    return max(free)


def main() -> None:
    if sys.argv[1:] == ["measure"]:
        one, two = measure(1), measure(2)
        print(f"{BOARD}: one worker {one:.1f} s, two {two:.1f} s, ratio {one / two:.2f}")
        return
    _, proof, times = sys.argv[1:]
    seconds = [float(line) for line in Path(times).read_text().split()]
    jobs = recorded_jobs(Path(proof), seconds)
    for cores in 64, 1024:
        took = simulate(jobs, cores)
        print(f"{cores} cores: {took:.0f} s of {sum(seconds):.0f}, ratio {sum(seconds) / took:.1f}")


if __name__ == "__main__":
    main()
