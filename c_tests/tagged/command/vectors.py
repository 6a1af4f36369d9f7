"""Holds the command's JSON to every real pointer. Usage: vectors.py VECTORS COMMAND..."""

import csv
import json
import subprocess
import sys
from pathlib import Path
from typing import Any


def answer(*arguments: str) -> Any:
    return json.loads(subprocess.check_output([*sys.argv[2:], *arguments, "--json"]))


def check(row: dict[str, str], first_pointers: dict[str, str]) -> None:
    pointer, key = row["pointer"], row["key"]
    if row["kind"] == "heap":
        assert answer("decode", pointer)["status"] == "not-tagged", row
        return
    value = f"{row['type'] or row['kind']}:{row['value']}"
    if key.startswith("unknown"):
        clue = ["--known", first_pointers.setdefault(key, f"{pointer}={value}")]
        own_clue = [*clue, "--known", f"{pointer}={value}"]
    else:
        clue = [] if key == "0" else ["--key", key]
        own_clue = clue
    text = row["value"].removesuffix(".0") if row["type"] else row["value"]
    readings = answer("decode", pointer, *clue)["readings"]
    found = [
        (r["layout"], r["kind"], r.get("type", ""), str(r["value"])) for r in readings
    ]
    assert (row["layout"], row["kind"], row["type"], text) in found, (row, found)
    built = answer("encode", "--layout", row["layout"], value, *own_clue)
    assert int(built["pointer"], 16) == int(pointer, 16), (row, built)


def main() -> None:
    lines = Path(sys.argv[1]).read_text().splitlines()
    rows = list(
        csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t")
    )
    assert rows
    first_pointers: dict[str, str] = {}
    for row in rows:
        check(row, first_pointers)


main()
