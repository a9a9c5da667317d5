"""Prints THIRD-PARTY-NOTICES: the licence files of every crate that a product links."""

import json
import re
import subprocess
import sys
from pathlib import Path

FEATURES = "stalemaze-ffi/python,stalemaze-ffi/js"
HERE = Path(__file__).parent
NOTICE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice|authors", re.IGNORECASE)
APACHE_TERMS = "TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION"


def cargo(*arguments):
    command = ["cargo", *arguments, "--locked", "--features", FEATURES]
    return subprocess.check_output(command, cwd=HERE, encoding="utf-8")


def linked_crates():
    """On any platform. Macros and build scripts leave none of their own code in a product."""
    edges = ["--edges", "normal,no-proc-macro", "--target", "all", "--prefix", "none"]
    lines = cargo("tree", "--package", "stalemaze-ffi", *edges).splitlines()
    linked = {tuple(line.split()[:2]) for line in lines}
    crates = json.loads(cargo("metadata", "--format-version", "1"))["packages"]
    return [it for it in crates if it["source"] and (it["name"], f"v{it['version']}") in linked]


def notice(crate):
    files = sorted(Path(crate["manifest_path"]).parent.iterdir())
    paths = [path for path in files if path.is_file() and NOTICE_FILE.match(path.name)]
    texts = [path.read_text(encoding="utf-8").strip() for path in paths]
    # A file that opens with the Apache licence is that licence alone.
    own = [text for text in texts if APACHE_TERMS not in text[:500]]
    if not own and "Apache-2.0" not in crate["license"]:
        sys.exit(f"{crate['name']} has no licence file: add its notice to preamble.txt")
    return "\n\n".join([f"{'=' * 100}\n{crate['name']} ({crate['license']})", *own])


if __name__ == "__main__":
    preamble = (HERE / "preamble.txt").read_text(encoding="utf-8").strip()
    text = "\n\n".join([preamble, *sorted(set(map(notice, linked_crates())))])
    sys.stdout.buffer.write(f"{text}\n".encode())
