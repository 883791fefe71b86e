"""Fails unless each word of the translated packs is in a Debian list for its language.

The plain lists lack many plurals, compounds and newer words, so a word may also be in the
language's hunspell dictionary. `.ci/run` names the packages.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

PACKS = Path(__file__).parent.parent / "config/built-in-packs"
# Each language's list in /usr/share/dict, and its hunspell dictionary.
SOURCES = {
    "en": ("british-english", "en_GB"),
    "es": ("spanish", "es_ES"),
    "fr": ("french", "fr_FR"),
    "de": ("ngerman", "de_DE_frami"),
    "pt": ("brazilian", "pt_BR"),
}
# Everyday words that neither source has. One that is not needed here is a fault too.
UNLISTED = {
    "es": {"banjo", "brócoli", "koala", "monociclo", "pícnic", "pretzel", "surf", "sushi"},
    "fr": {"popcorn"},
    "de": {"Ninja", "Taco"},
    "pt": {"pretzel"},
}


def columns() -> dict[str, set[str]]:
    words: dict[str, set[str]] = {language: set() for language in SOURCES}
    for name in ("things", "double-meanings"):
        lines = (PACKS / f"{name}.words.txt").read_text("utf-8").splitlines()
        heading, *rows = (line.split("|") for line in lines if not line.startswith("#"))
        for row in rows:
            for language, entry in zip(heading, row, strict=True):
                words[language].update(re.split("[ -]", entry))
    return words


def unknown(words: set[str], word_list: str, dictionary: str) -> set[str]:
    listed = set(Path("/usr/share/dict", word_list).read_text("utf-8").lower().split())
    rest = "\n".join(word for word in words if word.lower() not in listed)
    command = ["hunspell", "-i", "utf-8", "-d", dictionary, "-l"]
    utf8 = {**os.environ, "LC_ALL": "C.UTF-8"}
    output = subprocess.check_output(command, input=rest, encoding="utf-8", env=utf8)
    return set(output.split())


def main() -> int:
    faults, count = [], 0
    for language, words in columns().items():
        missing, excused = unknown(words, *SOURCES[language]), UNLISTED.get(language, set())
        faults += [f"{language}: {word} is in no list" for word in sorted(missing - excused)]
        faults += [f"{language}: {word} needs no excuse" for word in sorted(excused - missing)]
        count += len(words - missing)
    print("\n".join(faults) or f"{count} words are in Debian's lists.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
