"""Mastermind: advice, whole strategy trees, proved optima, and games that grade every move.

A function is named as its command, its keywords as the options, and its result's attributes as
the JSON fields. Every function that takes a board takes all of `Rules`.

>>> score("1234", "6264").black
2
>>> assist(["1122=1,0"], board="4x6").candidates
256
"""

import gymnasium

from .advice import assist, puzzle, review, score, solve
from .environment import MastermindEnv
from .errors import (
    FileError,
    InputError,
    LimitError,
    MastermindError,
    MoveError,
    NoCandidatesError,
    NoStrategyError,
    StoppedError,
    UsageError,
    VerificationError,
)
from .games import Codebreaker, KataGame, mastermind
from .options import Progress, Rules
from .text import GradedGame, MastermindTextEnv, grade
from .trees import audit, optimal, partitions, tree, verify

__all__ = [
    "Codebreaker",
    "GradedGame",
    "FileError",
    "InputError",
    "KataGame",
    "LimitError",
    "MastermindEnv",
    "MastermindError",
    "MastermindTextEnv",
    "MoveError",
    "NoCandidatesError",
    "NoStrategyError",
    "Progress",
    "Rules",
    "StoppedError",
    "UsageError",
    "VerificationError",
    "assist",
    "audit",
    "grade",
    "mastermind",
    "optimal",
    "partitions",
    "puzzle",
    "review",
    "score",
    "solve",
    "tree",
    "verify",
]

gymnasium.register("Mastermind-v0", "mastermind_engine.environment:MastermindEnv")
gymnasium.register("MastermindText-v0", "mastermind_engine.text:MastermindTextEnv")
