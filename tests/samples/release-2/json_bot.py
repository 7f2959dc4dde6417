"""A player on the JSON lines, which could be written in any language.

python json_bot.py solo uno-flip
python json_bot.py join --name Botty
"""

import json
import subprocess
import sys


def choose(moves: list[dict]) -> dict:
    """Call and catch when there is a chance; else the first move that needs no words."""
    wordless = [move for move in moves if not move.get("text")]
    return next((move for move in wordless if move.get("aside")), wordless[0])


def main() -> int:
    command = [sys.executable, "-m", "p2pcards", *sys.argv[1:], "--json"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as game:
        for line in game.stdout:
            event = json.loads(line)
            if event["event"] == "ask":
                answer = {"ask": event["id"], "move": choose(event["moves"])["id"]}
                print(json.dumps(answer), file=game.stdin, flush=True)
            elif event["event"] == "log":
                print(event["text"])
            elif event["event"] == "over":
                print("Winners:", ", ".join(event["winners"]))
    return game.returncode


if __name__ == "__main__":
    sys.exit(main())
