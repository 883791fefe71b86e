#!/usr/bin/env python3
"""Plays one match of any game through the stock ssh client, and prints the result.

examples/bot.py ssh -p 2222 HOST play snake
"""

import json
import random
import subprocess
import sys
from typing import Any

View = dict[str, Any]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
ENOUGH_FOOD = 5


def is_dead(board: str) -> bool:
    return any(all(board[cell] == "X" for cell in line) for line in LINES)


def notakto(view: View) -> list[str]:
    """Any free cell, but one that makes no line if there is one."""
    moves = [
        (is_dead(board[:cell] + "X" + board[cell + 1 :]), random.random(), f"{letter}{cell}")
        for letter, board in zip("ABCDEF", view["boards"], strict=False)
        for cell in range(9)
        if board[cell] == "." and not is_dead(board)
    ]
    return [min(moves)[2]] if view["your_turn"] else []


def bingo(view: View) -> list[str]:
    if view["daubed"] is None:
        return []
    mine = {number for card in view["cards"] for row in card for number in row}
    missed = [ball for ball in view["called"] if ball in mine and ball not in view["daubed"]]
    return ["bingo"] if view["to_go"] == 0 else [f"daub {ball}" for ball in missed]


def snake(view: View) -> list[str]:
    """Straight for the food, round whatever is in the way."""
    foods = view.get("foods", [view.get("food")])
    if view.get("score", 0) >= ENOUGH_FOOD:
        return ["x"]
    if not view["snake"] or not foods:
        return []

    def cost(way: str) -> tuple[bool, int]:
        x, y = (at + by for at, by in zip(view["snake"][0], WAYS[way], strict=True))
        safe = 0 <= x < view["width"] and 0 <= y < view["height"] and [x, y] not in view["snake"]
        return not safe, abs(x - foods[0][0]) + abs(y - foods[0][1])

    return [f"{min(WAYS, key=cost)} {view['step']}"]


def four_in_a_row(view: View) -> list[str]:
    """The open column that is nearest the middle, give or take."""
    columns = [at for at, cell in enumerate(view["board"][0]) if cell == "."]
    if not view["your_turn"]:
        return []
    return [str(min(columns, key=lambda at: abs(at - 3) + 2 * random.random()) + 1)]


def liars_dice(view: View) -> list[str]:
    """Expects a third of the dice that it cannot see to match, and calls any bid above that."""
    if not view["your_turn"]:
        return []

    def expected(face: int) -> float:
        unseen: int = sum(view["counts"]) - len(view["dice"])
        return sum(die in (1, face) for die in view["dice"]) + unseen / 3

    count, face = view["bid"] or (0, 6)
    best = max(range(2, 7), key=expected)
    raised = count if best > face else count + 1
    if count > expected(face) or raised > sum(view["counts"]):
        return ["liar"]
    return [f"bid {raised} {best}"]


def main(command: list[str]) -> int:
    games = {
        "notakto": notakto,
        "bingo": bingo,
        "snake": snake,
        "four-in-a-row": four_in_a_row,
        "liars-dice": liars_dice,
    }
    pipe = subprocess.PIPE
    with subprocess.Popen([*command, "--json"], stdin=pipe, stdout=pipe, text=True) as ssh:
        assert ssh.stdin and ssh.stdout
        for line in ssh.stdout:
            message = json.loads(line)
            if message["type"] != "state" or message["view"] is None:
                continue
            if message["result"]:
                print(json.dumps(message["result"]))
                ssh.communicate("!\n")
                break
            ssh.stdin.writelines(f"{move}\n" for move in games[message["game"]](message["view"]))
            ssh.stdin.flush()
    return ssh.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
