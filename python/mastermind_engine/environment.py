"""A Gymnasium environment that grades every move against perfect play."""

from __future__ import annotations

import json
import math
from functools import lru_cache
from typing import Any, Literal

import gymnasium
import msgspec
import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Unpack

from . import _native
from .errors import MoveError, UsageError
from .options import Rules, request
from .results import RulesRead

Info = dict[str, Any]

_REWARDS = ("win", "information", "regret")
_MAX_ATTEMPTS = 1000
# A wasted turn adds exactly one guess, and no legal guess adds more.
_REGRET_OF_ILLEGAL = 1.0


class Settings(Rules, total=False):
    """The rules, and how games are rewarded.

    `reward` is 1 for the `win` (the default), the `information` gained in bits, or minus the
    `regret`. An illegal move takes an attempt, is told nothing, and earns minus `illegal_cost` (1).
    `attempts` are those of the named `game`, or else the pegs plus the colors, and at least 10.
    With `graded=False`, steps are faster and have no regret. `effort` and `move_time` bound the
    search where regret is not proved.
    """

    reward: Literal["win", "information", "regret"]
    illegal_cost: float
    attempts: int
    graded: bool
    effort: str
    move_time: float


# Environments of the same rules share what has been proved, and the memory for it.
@lru_cache(maxsize=4)
def _referee(asked: str) -> _native.Referee:
    return _native.Referee(asked)


class Games:
    """Deals games one after another, and rewards their moves."""

    def __init__(self, settings: Settings) -> None:
        rules = settings.copy()
        self.reward, self.graded = rules.pop("reward", "win"), rules.pop("graded", True)
        self.illegal_cost, attempts = rules.pop("illegal_cost", 1.0), rules.pop("attempts", None)
        self.referee = _referee(request(rules))
        self.rules = msgspec.json.decode(self.referee.rules(), type=RulesRead)
        usual = self.referee.attempts() or max(10, self.rules.pegs + self.rules.colors)
        self.attempts = usual if attempts is None else attempts
        if self.reward not in _REWARDS:
            raise UsageError(f"reward: {self.reward!r} is not one of {', '.join(_REWARDS)}")
        if self.reward == "regret" and not self.graded:
            raise UsageError("reward: the regret needs graded=True")
        if self.attempts not in range(1, _MAX_ATTEMPTS + 1):
            raise UsageError(f"attempts: give a number from 1 to {_MAX_ATTEMPTS}")
        if not self.illegal_cost >= (_REGRET_OF_ILLEGAL if self.reward == "regret" else 0):
            raise UsageError("illegal_cost: an illegal move may not earn more than a legal one")
        self._is_counted = self.graded or self.reward == "information"
        self._episode: _native.Episode | None = None
        self._secrets: float | None = None
        self.used, self._candidates = 0, 0.0

    def deal(self, random: np.random.Generator, secret: str | None) -> Info:
        """Starts a game against `secret`, or else a random one."""
        self._episode = self.referee.deal(int(random.integers(1 << 63)), secret)
        self.used = 0
        if not self._is_counted:
            return {}
        self._secrets = self._candidates = self._secrets or self._episode.candidates()
        return {"candidates": self._count()}

    def play(self, guess: str | list[int]) -> tuple[list[int], float, bool, Info]:
        """Gives the guess and its answer as numbers, the reward, whether it is over, and info."""
        if self._episode is None:
            raise MoveError("no game is running: call reset")
        outcome, left = self._episode.play(guess, self.graded, self._is_counted)
        info = json.loads(outcome)
        row, is_legal = info.pop("colors") + info.pop("numbers"), info["illegal"] is None
        before, self.used = self._candidates, self.used + 1
        if left is not None:
            self._candidates = left
        if self._is_counted:
            info["candidates"] = self._count()
        if not self.graded:
            del info["regret"], info["proved"]
        elif not is_legal:
            info |= {"regret": _REGRET_OF_ILLEGAL, "proved": True}
        is_over = info["won"] or self.used == self.attempts
        if is_over:
            info["secret"], self._episode = self._episode.secret(), None
        return row, self._earned(info, before), is_over, info

    def _earned(self, info: Info, candidates_before: float) -> float:
        if info["illegal"] is not None:
            return -float(self.illegal_cost)
        if self.reward == "information":
            # On a large board both counts may be estimates.
            return max(0.0, math.log2(candidates_before / max(self._candidates, 1)))
        return 0.0 - info["regret"] if self.reward == "regret" else float(info["won"])

    def _count(self) -> int | float:
        """One type for all counts of a board, since a vectorized environment makes an array."""
        is_small = self.rules.colors**self.rules.pegs < 1 << 53
        return round(self._candidates) if is_small else self._candidates


class MastermindEnv(gymnasium.Env[NDArray[np.int8], ArrayLike]):
    """`Mastermind-v0`. See `Settings` for its keywords.

    An action is a color for each peg, from 0; with blanks, the number of colors is a blank. The
    observation has a row for each attempt: the guess and then its answer as numbers, or -1 for an
    attempt not yet made and -2 for an illegal one. `reset(options={"secret": …})` sets the secret.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(self, render_mode: str | None = None, **settings: Unpack[Settings]) -> None:
        self._games, self.render_mode = Games(settings), render_mode
        rules = self._games.rules
        shape = (self._games.attempts, rules.pegs + self._games.referee.answer_length())
        self.action_space = spaces.MultiDiscrete([rules.colors + rules.blanks] * rules.pegs)
        self.observation_space = spaces.Box(-2, max(rules.colors, rules.pegs), shape, np.int8)
        self._board = np.full(shape, -1, np.int8)
        self._lines: list[str] = []

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int8], Info]:
        """Starts a game."""
        super().reset(seed=seed)
        info = self._games.deal(self.np_random, (options or {}).get("secret"))
        self._board[:], self._lines = -1, []
        return self._board.copy(), info

    def step(self, action: ArrayLike) -> tuple[NDArray[np.int8], float, bool, bool, Info]:
        """Plays a guess. The game terminates on a win, or when the attempts are spent."""
        colors = np.asarray(action)
        if colors.ndim != 1 or colors.dtype.kind not in "iu":
            raise UsageError(f"an action is a whole number for each peg, not {action!r}")
        row, reward, is_over, info = self._games.play(colors.astype(np.int64).tolist())
        self._board[self._games.used - 1] = row or -2
        self._lines.append(f"{info['guess']}={info['answer']}" if row else "# illegal")
        return self._board.copy(), reward, is_over, False, info

    def render(self) -> Any:
        """The turns so far, as `assist` reads them."""
        return "\n".join(self._lines) if self.render_mode == "ansi" else None
