import math

import gymnasium
import mastermind_engine as mm
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

WORDS = {"secret_list": ["crane", "crate", "trace", "think"], "scoring": "positional"}
RULES = [
    {},
    {"board": "3x4", "scoring": "black", "reward": "regret"},
    {"board": "3x3", "scoring": "total", "blanks": True, "reward": "information"},
    {"board": "3x10", "no_repeats": True, "no_leading_zero": True},
    {"board": "16x36", "graded": False},
    {"symbols": "🔴🟢🔵"},
    WORDS,
]


def make(name="Mastermind-v0", secret=None, **settings):
    env = gymnasium.make(f"mastermind_engine:{name}", **settings)
    env.reset(seed=1, options={"secret": secret})
    return env


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["Mastermind-v0", "MastermindText-v0"])
@pytest.mark.parametrize("rules", RULES)
def test_gymnasium_accepts_it(name, rules):
    check_env(make(name, **rules).unwrapped)


@pytest.mark.parametrize("rules", [{}, {"board": "3x5", "scoring": "black"}, {"blanks": True}])
def test_regret_is_the_cost_of_review(rules):
    env = make(**rules, reward="regret", attempts=4)
    env.action_space.seed(2)
    for seed in range(5):
        env.reset(seed=seed)
        steps = [env.step(env.action_space.sample())]
        while not steps[-1][2]:
            steps.append(env.step(env.action_space.sample()))
        reviewed = mm.review([(info["guess"], info["answer"]) for *_, info in steps], **rules)
        for (_, reward, _, _, info), turn in zip(steps, reviewed.turns, strict=True):
            assert -reward == info["regret"] == pytest.approx(turn.cost)
            assert (info["proved"], info["possible"]) == (turn.proved, turn.possible)
            assert info["candidates"] == turn.candidates_after


def test_information_adds_up_to_the_whole_and_only_a_win_earns_one():
    for reward, whole in ("information", math.log2(1296)), ("win", 1):
        env = make(secret="3456", reward=reward)
        rewards = [env.step(guess)[1] for guess in ([0, 0, 1, 1], [2, 2, 3, 3], [2, 3, 4, 5])]
        assert sum(rewards) == pytest.approx(whole)


def test_secrets_that_answer_alike_look_alike_until_the_end():
    one, other = (make(secret=secret, attempts=2) for secret in ("3456", "6543"))
    np.testing.assert_equal(one.step([0, 0, 1, 1]), other.step([0, 0, 1, 1]))
    assert [env.step([0] * 4)[-1]["secret"] for env in (one, other)] == ["3456", "6543"]
    with pytest.raises(mm.MoveError):
        one.step([0] * 4)


@pytest.mark.parametrize(
    "action", [[0, 0, 1], [0, 1, 2, 2], [0, 1, 2, 6], [0, 1, 2, 259], [-1] * 4]
)
def test_an_illegal_action_takes_an_attempt_and_is_told_nothing(action):
    board, reward, _, _, info = make(no_repeats=True, illegal_cost=2).step(action)
    assert (reward, info["candidates"], info["answer"]) == (-2, 360, "") and info["illegal"]
    assert set(board[0]) == {-2}


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_it_runs_vectorized_and_a_seed_fixes_the_games(mode):
    def run():
        envs = gymnasium.make_vec("Mastermind-v0", 3, mode, board="3x4", no_repeats=True)
        envs.reset(seed=1)
        envs.action_space.seed(1)
        steps = [envs.step(envs.action_space.sample()) for _ in range(30)]
        envs.close()
        return steps

    steps = run()
    np.testing.assert_equal(steps, run())
    assert any(terminated.any() for _, _, terminated, *_ in steps)


@pytest.mark.parametrize(
    ("reply", "guess", "rules"),
    [
        ("I thought of 1122, but I play 1344.", "1344", {}),
        ("Previous guess: 1122 got 1,0. Now [1 3 4 4]", "1344", {}),
        ("Guess: 1122\nNo.\n**Guess:** `1, 3, 4, 4` which leaves 1296 at most", "1344", {}),
        ("\\boxed{1344}", "1344", {}),
        ("Guess:\n1344", "1344", {}),
        ("Not 1122 but 1349", None, {}),
        ("Not 1122 but 13444", None, {}),
        ("Not 1122 but 134", None, {}),
        ("1122\nGuess: none", None, {}),
        ("I give up \ud800", None, {}),
        ("", None, {}),
        ("I try Red, red, BLUE.", "red,red,blue", {"symbols": "red,blue", "pegs": 3}),
        ("So 1_34.", "1_34", {"blanks": True}),
        ("I think crane.\nGuess: TRACE, of course", "trace", WORDS),
        ("crate", "crate", WORDS),
        ("Let me think", None, WORDS),
    ],
)
def test_the_last_guess_of_a_reply_is_the_move(reply, guess, rules):
    told, reward, _, _, info = make("MastermindText-v0", **rules).step(reply)
    if guess is None:
        assert reward == -1 and "no legal guess" in told
    else:
        assert info["guess"].replace(" ", ",").lower() == guess and info["answer"] in told


def test_the_prompt_tells_the_rules():
    def prompt(**rules):
        return make("MastermindText-v0", **rules).reset()[0]

    assert "4 pegs" in prompt() and "A color may repeat" in prompt() and "10 attempts" in prompt()
    assert "No color repeats" in prompt(no_repeats=True)
    assert "starts with 0" in prompt(board="4x10", no_leading_zero=True)
    assert "crane; crate" in prompt(**WORDS) and "G is the right" in prompt(**WORDS)
    assert "costs 2.5" in prompt(illegal_cost=2.5)


def test_a_batch_is_graded():
    won, lost = mm.grade([("1123", ["pass", "Guess: 1123", "unread"]), ("6666", ["1122"])])
    assert (won.won, won.attempts, won.illegal, won.regret, won.reward) == (True, 2, 1, 1, 0)
    assert (lost.won, lost.proved, lost.regret) == (False, True, pytest.approx(77 / 1296))


@pytest.mark.parametrize(
    "settings",
    [
        {"reward": "pegs"},
        {"reward": "regret", "graded": False},
        {"reward": "regret", "illegal_cost": 0.5},
        {"illegal_cost": -1},
        {"attempts": 0},
    ],
)
def test_settings_that_make_no_sense_are_refused(settings):
    with pytest.raises(mm.UsageError):
        mm.MastermindEnv(**settings)


def test_wordle_keeps_to_its_attempts_and_to_hard_mode():
    replies = [f"Guess: {word}" for word in ["crane", "pilot", *["purse"] * 4, "horse"]]
    [game] = mm.grade([("horse", replies)], game="wordle", hard=True)
    assert (game.won, game.attempts, game.illegal) == (False, 6, 1)
