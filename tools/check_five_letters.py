"""Fails unless Five Letters' guesses are SCOWL's words up to size 70, and its answers common ones.

Needs Debian's scowl.
"""

import re
import sys
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
GAME = Path(__file__).parent.parent / "src/games/five_letters"


def scowl_words(largest_size: int) -> set[str]:
    lists = [path for path in SCOWL.glob("*-words.*") if int(path.suffix[1:]) <= largest_size]
    words = {word for path in lists for word in path.read_text("latin-1").split()}
    return {word for word in words if re.fullmatch("[a-z]{5}", word)}


def main() -> int:
    answers = set((GAME / "answers.txt").read_text().split())
    guesses = set((GAME / "guesses.txt").read_text().split())
    faults = [f"{word} is no common word" for word in sorted(answers - scowl_words(35))]
    faults += [f"{word} is in only one list" for word in sorted(guesses ^ scowl_words(70))]
    print("\n".join(faults) or f"{len(answers)} answers and {len(guesses)} guesses are SCOWL's.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
