"""Fails if a word in the pack of rare words is a headword in neither WordNet nor GCIDE.

Needs Debian's wordnet-base and dict-gcide.
"""

import sys
from pathlib import Path

PACK = Path(__file__).resolve().parent.parent / "config/built-in-packs/rare-words.tales.txt"
WORDNET = [Path(f"/usr/share/wordnet/index.{part}") for part in ("noun", "verb", "adj", "adv")]
GCIDE = Path("/usr/share/dictd/gcide.index")


def first_fields(path: Path, separator: str) -> list[str]:
    lines = path.read_text(encoding="utf-8", errors="replace").splitlines()
    entries = (line for line in lines if line.strip() and not line.startswith("#"))
    return [entry.split(separator)[0].lower() for entry in entries]


def main() -> int:
    missing = [str(path) for path in (*WORDNET, GCIDE) if not path.is_file()]
    if missing:
        sys.exit(f"Install wordnet-base and dict-gcide. Missing: {', '.join(missing)}")
    words = first_fields(PACK, " | ")
    if not words:
        sys.exit(f"{PACK} has no words.")
    headwords = set(first_fields(GCIDE, "\t"))
    for index in WORDNET:
        headwords.update(first_fields(index, " "))
    # The licence at the top of each WordNet index is indented, so its first fields are empty.
    headwords.discard("")
    unknown = [f"In neither dictionary: {word!r}" for word in words if word not in headwords]
    print("\n".join(unknown) or f"All {len(words)} rare words are in WordNet or GCIDE.")
    return bool(unknown)


if __name__ == "__main__":
    sys.exit(main())
