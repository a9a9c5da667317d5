"""Gives the parsers' fuzz targets their first inputs, from the rule vectors and sample records."""

import json
from pathlib import Path

FUZZ = Path(__file__).resolve().parent
TESTS = FUZZ.parent / "tests"


def record(row):
    move = "" if ":" in row["move"] else row["move"]
    return f'[Red "A \\"B\\""]\n[Start "{row["position"]}"]\n[Seed "1"]\n\n1. {move} {{why}}\n*\n'


def main():
    rows = [json.loads(line) for line in (TESTS / "vectors/steps.jsonl").read_text().splitlines()]
    samples = [path.read_bytes() for path in sorted(TESTS.glob("samples/**/*")) if path.is_file()]
    seeds = {
        "position": [row[field].encode() for row in rows for field in ("position", "after")],
        "move": [row["move"].encode() + n.to_bytes(2, "little") for n, row in enumerate(rows)],
        "record": [
            *(record(row).encode() for row in rows),
            *(record(rows[-1]).encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be")),
            *(sample for sample in samples if b"[Start " in sample),
        ],
    }
    for target, inputs in seeds.items():
        corpus = FUZZ / "corpus" / target
        corpus.mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(inputs):
            (corpus / f"seed-{number}").write_bytes(seed)


if __name__ == "__main__":
    main()
