import _thread
import json
import multiprocessing
import pickle
import re
import subprocess
import sys
import threading
import time
from collections import Counter
from pathlib import Path

import mastermind_engine as mm
import numpy as np
import pytest

RULES = [
    {"board": "3x4", "scoring": scoring}
    for scoring in ["standard", "per-peg", "black", "total", "positional"]
] + [
    {"board": "3x4", "blanks": True},
    {"board": "3x5", "no_repeats": True},
    {"board": "2x10", "no_leading_zero": True},
    {"secret_list": ["cat", "act", "cot", "dog"], "guess_list": ["tod"], "scoring": "total"},
]


def knuth(sizes):
    return sizes.max(axis=1)


@pytest.mark.parametrize("rules", RULES)
def test_partitions_count_what_score_says(rules):
    table = pickle.loads(pickle.dumps(mm.partitions(**rules)))
    assert table.guesses[0] in table._repr_html_()
    for guess, row in list(zip(table.guesses, table.sizes, strict=True))[::3]:
        counted = Counter(mm.score(secret, guess, **rules).answer for secret in table.candidates)
        assert Counter(dict(zip(table.answers, row, strict=True))) == counted


@pytest.mark.parametrize("rules", [*RULES, {}, {"consistent_only": True}, {"first": "1234"}])
def test_ones_own_worst_case_is_knuths_tree(rules):
    own = mm.tree(knuth, **rules)
    assert own.root == mm.tree("knuth", **rules).root
    assert mm.verify(own).total == own.total


def test_a_cost_that_likes_useless_guesses_still_wins():
    assert mm.verify(mm.tree(lambda sizes: -knuth(sizes), board="3x3")).secrets == 27


@pytest.mark.parametrize(
    ("cost", "error"),
    [
        (lambda sizes: 1 / 0, ZeroDivisionError),
        (lambda sizes: sizes, mm.UsageError),
        (lambda sizes: np.full(len(sizes), np.nan), mm.UsageError),
    ],
)
def test_a_fault_of_a_cost_is_raised(cost, error):
    with pytest.raises(error):
        mm.tree(cost)


def test_a_tree_is_saved_verified_and_played(command):
    best = mm.optimal(board="3x5", out="tree.json")
    assert command("verify tree.json")["total"] == best.total == 451
    assert mm.solve(all=True, tree="tree.json").total == mm.solve(all=True, tree=best).total == 451
    Path("tree.json").write_text(best.file.decode().replace('"0,0"', '"2,1"', 1))
    with pytest.raises(mm.MastermindError):
        mm.verify("tree.json")


def test_a_proof_is_shared_with_the_command_and_a_false_one_is_caught(command):
    assert mm.optimal(board="3x5", proof="proof.jsonl").total == 451
    assert command("audit proof.jsonl") == mm.audit("proof.jsonl", all=True).as_dict()
    assert command("optimal --board 3x5 --proof proof.jsonl")["nodes"] == 0
    with open("proof.jsonl", "a") as proof:
        proof.write('{"turns":[],"at_least":452}\n')
    with pytest.raises(mm.VerificationError):
        mm.audit("proof.jsonl")


def test_an_audit_hears_ctrl_c_and_goes_on_from_its_record():
    proof, seen = Path(__file__).parents[2] / "proofs" / "5x8.jsonl", []

    def interrupt(state):
        if state.seconds_left is not None and not seen:
            seen.append(state)
            _thread.interrupt_main()

    with pytest.raises(KeyboardInterrupt):
        mm.audit(proof, record="record", progress=interrupt)
    assert str(seen[0]).endswith(" left")
    kept = mm.audit(proof, record=Path("record"), samples=0)
    assert kept.recorded == len(Path("record").read_text().splitlines()) - 1 > 0
    assert not kept.complete and "record's word" in kept.verdict


def test_two_shards_make_one_audit():
    mm.optimal(board="3x5", proof="proof")
    audits = [mm.audit("proof", shard=shard, record="record") for shard in ("1/2", "2/2")]
    assert [audit.complete for audit in audits] == [False, True]
    with pytest.raises(mm.UsageError, match="shard"):
        mm.audit("proof", shard="3/2")


def test_workers_that_share_only_text_make_one_audit():
    from mastermind_engine import _native, options, trees

    def opened(proof):
        asked = options.request({}, record="record")
        return _native.Auditing(proof, "proof", asked, run)

    run = options.Run({"progress": False})
    mm.optimal(board="3x5", proof="proof")
    proof = Path("proof").read_bytes()
    auditing = opened(proof)
    workers = [_native.AuditWorker(auditing.header(), 32) for _ in range(2)]
    assert trees.audited(auditing.finish(2)).stopped
    sizes = []
    while jobs := auditing.jobs(2, False):
        assert len(jobs) <= 2 and jobs == auditing.jobs(2, False)
        results = list(map(lambda worker, job: worker.run(job, run), workers, jobs))
        sizes += [len(result.splitlines()) for result in results]
        for result in 2 * results:
            # The times are set, since the batches go by them.
            auditing.record(re.sub('"seconds":[^,}]*', '"seconds":0.001', result))
    assert sizes[:2] == [1, 1] and max(sizes) > 1
    assert trees.audited(auditing.finish(2)) == mm.audit("proof")
    assert len(Path("record").read_text().splitlines()) == 1 + sum(sizes)

    forged = opened(proof.splitlines()[0] + b'\n{"turns":[],"at_least":452}')
    with pytest.raises(mm.VerificationError, match="proof: line 2 claims 452"):
        forged.record(workers[0].run(forged.jobs(1, True)[0], run))


@pytest.mark.parametrize("kept", ["checkpoint", "proof"])
def test_ctrl_c_from_another_thread_stops_a_search_and_keeps_its_work(kept):
    # The other thread can only run if the search has released the GIL.
    seen, started = [], threading.Event()
    threading.Thread(target=lambda: started.wait() and _thread.interrupt_main()).start()
    with pytest.raises(KeyboardInterrupt):
        show = lambda state: (seen.append(state), started.set())  # noqa: E731
        mm.optimal(board="6x5", progress=show, **{kept: "kept"})
    assert seen[0].lower is not None
    with pytest.raises(mm.InputError, match="another problem"):
        mm.optimal(board="3x3", **{kept: "kept"})


def test_a_killed_search_has_saved_its_work():
    search = "import mastermind_engine as mm; mm.optimal(board='5x8', checkpoint='kept', threads=1)"
    kept, sizes = Path("kept"), []
    with subprocess.Popen([sys.executable, "-c", search]) as process:
        # The first save is of the empty search, and the second comes while it runs.
        while len(set(sizes)) < 2 and process.poll() is None:
            sizes += [kept.stat().st_size] if kept.exists() else []
            time.sleep(0.2)
        process.kill()
    assert sizes[-1] > 100 * sizes[0]
    with pytest.raises(mm.InputError, match="another problem"):
        mm.optimal(board="3x3", checkpoint=kept)


def test_a_tree_keeps_its_symbols_and_a_file_that_cannot_be_written_is_an_error():
    tree = mm.tree(board="2x3", symbols="RGB", out="tree.json")
    assert mm.verify("tree.json").first_guess == tree.first_guess == tree.root["guess"]
    assert set(tree.first_guess) <= set("RGB")
    with pytest.raises(mm.FileError, match="cannot write"):
        tree.save("no-such-folder/tree.json")


def test_a_stopped_search_says_that_it_is_not_proved():
    best = mm.optimal(board="4x7", width=1)
    assert not best.proved and best.lower_bound < best.total and "Not proved" in best.verdict


def total(board):
    return mm.optimal(board=board).total


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
def test_searches_run_in_child_processes(method):
    assert total("3x3") == 73
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.map_async(total, ["3x4"]).get(120) == [206]


def test_ctrl_c_ends_a_verification_that_would_take_minutes():
    # Every code of this board is tried against all 60 turns, and fails only the last.
    turns = [{"guess": "_" * 7, "answer": f"{black},0"} for black in [0] * 59 + [1]]
    rules = {"pegs": 7, "colors": 16, "repeats": True, "blanks": True, "turns": turns}
    Path("tree").write_text(
        json.dumps({"format": "mastermind-tree", "version": 3, **rules, "root": None})
    )
    script = (
        "import _thread, threading, mastermind_engine as mm;"
        "threading.Timer(0.5, _thread.interrupt_main).start(); mm.verify('tree')"
    )
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert ended.stderr.endswith(b"KeyboardInterrupt\n")
