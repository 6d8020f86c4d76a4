"""What the functions give. Each attribute is the JSON field that the manual describes."""

from __future__ import annotations

import json
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from . import drawing, files


class Result(msgspec.Struct, frozen=True, kw_only=True):
    """Any result. It pickles, and a notebook draws it."""

    # A pickle holds the fields by position. So that stored ones still load, a field that is added
    # to a result goes last, and has a default.

    def as_dict(self) -> dict[str, Any]:
        """The fields as plain data."""
        return {
            name: msgspec.to_builtins(value, enc_hook=np.ndarray.tolist)
            for name, value in self._shown().items()
        }

    def _shown(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__struct_fields__ if name != "file"}

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._shown().items())
        return f"{type(self).__name__}({fields})"

    def _repr_html_(self) -> str:
        return drawing.fields(self._shown())


class Score(Result, frozen=True):
    """The answer to one guess."""

    black: int | None
    white: int | None
    marks: str | None
    answer: str


class Turn(Result, frozen=True):
    """A guess with its answer."""

    guess: str
    black: int | None
    white: int | None
    answer: str


class RulesRead(Result, frozen=True):
    """The rules as they were understood."""

    board: str
    pegs: int
    colors: int
    repeats: bool
    symbols: list[str]
    scoring: str
    blanks: bool
    no_leading_zero: bool
    listed_secrets: int | None
    listed_guesses: int | None


class RatedGuess(Result, frozen=True):
    """A guess, with the guesses that it needs on average, and in total if that is proved."""

    guess: str
    possible: bool
    expected: float
    total: int | None
    win_chance: float | None = None
    rare: bool = False


class Repair(Result, frozen=True):
    """A change of one answer that makes the turns possible."""

    turn: int
    black: int | None
    white: int | None
    answer: str
    pair: list[int]
    candidates: int | float


class Alternative(Result, frozen=True):
    """Another way to read the turns, under which some code fits."""

    reading: str
    option: str
    candidates: int | float
    remedy: dict[str, Any]


class Step(Result, frozen=True):
    """One deduction."""

    text: str
    turns: list[int]
    colors_left: list[list[str]]
    technique: str
    lines: list[dict[str, Any]]


class Advice(RulesRead, frozen=True):
    """What is still possible and what to play, or with no `candidates`, what is wrong."""

    turns: list[Turn]
    hints: list[str]
    candidates: int | float
    exact: bool
    timed_out: bool
    examples: list[str] = []
    won: bool = False
    secret: str | None = None
    suggestion: str | None = None
    proved: bool = False
    method: str | None = None
    guesses: list[RatedGuess] = []
    best_candidate: RatedGuess | None = None
    explanation: str | None = None
    colors_left: list[list[str]] = []
    odds: list[list[float]] = []
    odds_exact: bool = False
    steps: list[Step] = []
    conflict: list[int] = []
    message: str | None = None
    repairs: list[Repair] = []
    readings: list[str] = []
    alternatives: list[Alternative] = []
    notes: list[str] = []
    rare: int = 0
    rare_examples: list[str] = []
    candidates_are_rare: bool = False
    attempts_left: int | None = None
    game: str | None = None
    hard: bool = False
    rare_secrets: bool = False


class ReviewedTurn(Turn, frozen=True):
    """A turn, against the best play."""

    candidates_before: int | float
    candidates_after: int | float
    exact: bool
    possible: bool
    ruled_out_by: int | None
    ruled_out_by_hint: str | None
    total: int | None
    best_total: int | None
    best_guess: str | None
    proved: bool
    expected: float
    best_expected: float
    cost: float
    luck: float
    risk: float | None = None
    grade: str | None = None
    rare: bool = False
    allowed: bool = True


class Verdict(Result, frozen=True):
    """A game's grade, and the one move that mattered most."""

    stars: int
    title: str
    turn: int
    better: str | None
    text: str


class Review(RulesRead, frozen=True):
    """What each guess of a game cost, and how much was luck."""

    turns: list[ReviewedTurn]
    hints: list[str]
    won: bool
    par: float
    cost: float
    luck: float
    saved_by_hints: float
    remaining: float
    proved: bool
    timed_out: bool
    hints_after: list[int] = []
    attempts: int | None = None
    game: str | None = None
    hard: bool = False
    rare_secrets: bool = False
    verdict: Verdict | None = None


class SolvedTurn(Turn, frozen=True):
    """A turn that a strategy played."""

    candidates_before: int | float
    exact: bool
    method: str | None
    proved: bool
    timed_out: bool


class SolvedGame(Result, frozen=True):
    """One game of a strategy."""

    turns: list[SolvedTurn]
    secret: str
    board: str
    strategy: str | None
    timed_out: bool


class Summary(Result, frozen=True):
    """How a strategy did. `histogram[i]` counts the secrets won on guess `i + 1`."""

    secrets: int
    total: int
    worst: int
    first_guess: str | None
    histogram: list[int]
    average: float | None

    def _repr_html_(self) -> str:
        return drawing.fields(self._shown() | {"histogram": None}) + drawing.histogram(
            self.histogram
        )


class SolvedGames(Summary, frozen=True):
    """Many games of a strategy."""

    standard_error: float | None
    timed_out: bool


class Tree(Summary, frozen=True, dict=True):
    """A whole strategy. `file` holds it as a tree file."""

    # Its `__dict__` holds the paths of the files that it was made from, by keyword. They are no
    # field, since they are no part of the result.

    strategy: str
    file: bytes = b""

    @property
    def root(self) -> dict[str, Any] | None:
        """The first node: its `guess`, and under `next` a node for each answer."""
        root: dict[str, Any] | None = json.loads(self.file)["root"]
        return root

    def save(
        self, path: files.File, *, format: files.Format | None = None, depth: int | None = None
    ) -> None:
        """Writes the tree as its `format` or its ending says: .json, .txt, .dot or .svg.

        A drawing shows `depth` guesses of each game. A file that the tree was made from is refused.
        """
        files.check(vars(self), out=path, format=format, depth=depth)
        files.save(self.file, path, format, depth)

    def __reduce__(self) -> tuple[Any, ...]:
        return *super().__reduce__(), vars(self)

    def _repr_html_(self) -> str:
        root = self.root
        return super()._repr_html_() + (drawing.tree(root) if root else "")


class Optimum(Tree, frozen=True, kw_only=True):
    """The best tree found. It is optimal if `proved`, and `verdict` says so in words."""

    strategy: str = "optimal"
    proved: bool
    lower_bound: int
    worst_lower_bound: int
    nodes: int
    verdict: str
    problem: str = ""
    objective: str = ""
    claims_read: int = 0


class Audit(Result, frozen=True):
    """What was checked of a proof, and `verdict` in words. If `complete`, every claim was."""

    lower_bound: int | None
    claims: int
    rechecked: int
    complete: bool
    derived: int
    samples: int
    total: int | None
    finished: bool
    problem: str
    recorded: int = 0
    guesses_checked: int = 0
    stopped: bool = False
    seconds_left: int | None = None
    verdict: str = ""

    def _shown(self) -> dict[str, Any]:
        return {name: value for name, value in super()._shown().items() if name != "verdict"}


class Puzzle(Result, frozen=True):
    """Clues that one code fits, and the steps that lead to it."""

    board: str
    scoring: str
    no_leading_zero: bool
    turns: list[Turn]
    sentences: list[str | None]
    secret: str
    level: str
    steps: list[Step]
    pegs: int | None = None
    colors: int | None = None
    repeats: bool | None = None
    symbols: list[str] | None = None
    blanks: bool | None = None
    listed_secrets: int | None = None
    listed_guesses: int | None = None
    game: str | None = None
    hard: bool = False
    rare_secrets: bool = False


class Puzzles(Result, frozen=True):
    """Puzzles, no two the same."""

    puzzles: list[Puzzle]


class Partitions(Result, frozen=True, eq=False):
    """`sizes[g, a]` candidates give `answers[a]` to `guesses[g]`. The last answer is the win."""

    guesses: list[str]
    answers: list[str]
    candidates: list[str]
    sizes: NDArray[np.int64]

    def __repr__(self) -> str:
        return f"Partitions({len(self.guesses)} guesses by {len(self.answers)} answers)"

    def _repr_html_(self) -> str:
        rows = ([guess, *row] for guess, row in zip(self.guesses, self.sizes, strict=True))
        return drawing.table(["guess", *self.answers], rows, len(self.guesses))
