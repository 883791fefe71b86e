"""Copies the crate to FOLDER with every word that players are shown garbled, for tests/garbled.rs.

    python tools/garble.py FOLDER

Each sentence and label in the source gets random Cyrillic letters, and look-alike punctuation.
Two copies of one sentence come out differently, so code that parses or compares one stops working.
"""

import random
import re
import shutil
import sys
from pathlib import Path

# The rest speaks to the host or to programs.
SPEAKING = re.compile(
    r"(accounts|app|base|commands|engine(?!/pack_text)|games|hub|kit|pages|recap|render|rooms|ui)/"
    r"|(dispatch|scores|web/(boards|document|pages|play|replay))\.rs"
)

TOKEN = re.compile(
    r"""//[^\n]* | \#\[(?:[^\]"]|"(?:\\.|[^"\\])*")*\] | r(\#*)".*?"\1 | b"(?:\\.|[^"\\])*"
      | '(?:\\.[^']*|[^'\\])' | "(?P<text>(?:\\.|[^"\\])*)" """,
    re.VERBOSE | re.DOTALL,
)
KEPT = re.compile(r"(\{[^}]*\}|\\u\{\w+\}|\\x..|%-?[a-zA-Z]|\\.)", re.DOTALL)
PROSE = re.compile(r"^\W*[A-Z][a-z]|[a-z] | \(?[a-z]")

# What people type keeps its spelling: a game's moves, and the lines that are handed out.
MOVES = "bid|card|cards|choose|colour|daub|guess|line|more|vote|width|write"
TYPED = re.compile(
    rf"^({MOVES}) [{{A-Z\d]|^ssh | (join|watch|rejoin|link|register|export) [{{A-Z>-]|^\S+ add $"
)
# Nor is anyone shown these.
MARKUP = re.compile(r"[=;]\S")
BEFORE_MARKUP = re.compile(r"(?<![\w-])(?!aria-label|title|placeholder|alt)[a-z-]+=(\{[^}]*)?$")
# A single word in lower case is a name or a key, unless it follows one of these.
BEFORE_LABEL = re.compile(
    r"""(labelled|primary|counted|item|or_longer|turning|dangerous|Hint::of)\(([^"()]|\([^"()]*\))*$
      | KeyAction::new\([^;]*\][^;]*$ | (Entry::new\(|\.zip\(\[)[^;)]*$
      | (noun|label|title):\s*$""",
    re.VERBOSE,
)
# In these files, every single word is a label.
ALL_LABELS = re.compile(
    r"pages/room/(offers|model)|pages/blocks/(people|tournament)|rooms/view/status|kit/parts/choices"
    r"|games/bingo/(cards|words)|kit/parts/grid/tiles|games/liars_dice/(bid|dice|events|table)"
    r"|engine/scene"
)

LETTERS = "бвгджзклмнпфцчшщэюя"
PUNCTUATION = str.maketrans(".:!?,", "․∶ǃʔ‚")


def is_shown(text: str, before: str, path: Path) -> bool:
    words = KEPT.sub("_", text)
    if TYPED.search(text) or MARKUP.search(words) or BEFORE_MARKUP.search(before):
        return False
    if re.fullmatch(r"\(?[a-z]+[!:)]?", words):
        return bool(BEFORE_LABEL.search(before) or ALL_LABELS.search(path.as_posix()))
    return bool(PROSE.search(words))


def garbled(text: str, lot: random.Random) -> str:
    pieces = KEPT.split(text)
    for at in range(0, len(pieces), 2):
        pieces[at] = re.sub("[A-Za-z]", lambda _: lot.choice(LETTERS), pieces[at]).translate(
            PUNCTUATION
        )
    return "".join(pieces)


def garble_file(path: Path, lot: random.Random) -> None:
    code = path.read_text()

    def replace(token: re.Match[str]) -> str:
        text, before = token["text"], code[max(0, token.start() - 200) : token.start()]
        if text is None or not is_shown(text, before, path):
            return token[0]
        return f'"{garbled(text, lot)}"'

    path.write_text(TOKEN.sub(replace, code))


def main() -> None:
    source, copy = Path(__file__).parent.parent, Path(sys.argv[1])
    for name in ["src", "tests", "benches", "config"]:
        shutil.copytree(source / name, copy / name, dirs_exist_ok=True)
    # Under another version, cargo never takes a garbled build for the real one.
    for name in ["Cargo.toml", "Cargo.lock"]:
        manifest = (source / name).read_text()
        (copy / name).write_text(
            re.sub(r'(name = "ssh-arcade"\nversion = "[^"]*)', r"\1-garbled", manifest)
        )
    lot = random.Random(0)
    for path in sorted((copy / "src").rglob("*.rs")):
        if SPEAKING.match(path.relative_to(copy / "src").as_posix()):
            garble_file(path, lot)


if __name__ == "__main__":
    main()
