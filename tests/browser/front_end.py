"""The Python package as front-ends.mjs drives it: a call on each line, and a reply to each."""

import json
import sys
from typing import Any

import mastermind_engine as mm
from mastermind_engine.options import Rules, Turns
from mastermind_engine.results import Result


class Session:
    """One game, and questions about its rules."""

    def __init__(self, rules: Rules, secret: str, **limits: Any) -> None:
        self.rules = rules
        self.game = mm.Codebreaker(secret=secret, **limits, **rules)

    def guess(self, code: str) -> Result:
        self.game.guess(code)
        return self.game.view

    def advice(self, turns: Turns, **search: Any) -> Result:
        return mm.assist(turns or self.game.view.turns, **search, **self.rules)

    def review(self, **search: Any) -> Result:
        return mm.review(self.game.view.turns, **search, **self.rules)


session = Session(**json.loads(input()))
for line in sys.stdin:
    name, arguments = json.loads(line)
    try:
        reply = getattr(session, name)(**arguments).as_dict()
    except mm.MastermindError as error:
        reply = {"error": {**vars(error), "message": str(error)}}
    print(json.dumps(reply), flush=True)
