"""Fails if a dependency can be had only under a licence that is not known to be permissive."""

import re
import subprocess
import sys

PERMISSIVE = {"MIT", "Apache-2.0", "ISC", "BSD-2-Clause", "BSD-3-Clause", "Zlib", "Unicode-3.0"}
# Of the list of root certificates, which is data.
PERMISSIVE.add("CDLA-Permissive-2.0")


def is_permissive(expression: str) -> bool:
    choices = (re.split(r" OR |/", part.strip("()")) for part in expression.split(" AND "))
    return all(PERMISSIVE & {name.strip() for name in choice} for choice in choices)


def main() -> int:
    tree = ["cargo", "tree", "--locked", "--prefix=none", "--format={l}|{p}"]
    crates = set(subprocess.check_output(tree, text=True).splitlines())
    refused = sorted(crate for crate in crates if not is_permissive(crate.split("|")[0]))
    print("\n".join(refused) or "Every dependency has a permissive licence.")
    return bool(refused)


if __name__ == "__main__":
    sys.exit(main())
