#!/usr/bin/env python3
"""Measures objrt beside its peers. `make bench` runs this; see README.md here."""

import argparse
import os
import re
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from runner import chart, contenders, report
from runner.build import BENCHES, BenchError, Builder
from runner.measure import measure
from runner.sections import all_sections
from runner.sweep import sweep

# A report replaces what follows this heading, and keeps what comes before it.
FIGURES = "## Figures\n"


def absolute(text: str) -> Path:
    return Path(text).resolve()


def pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"not a regular expression: {error}") from None


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"not a positive number: {text}")
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--objrt", type=absolute, help="the prefix where objrt is installed"
    )
    for name, kind, default, meaning in (
        ("gnustep", absolute, None, "the prefix of libobjc2 and GNUstep Base"),
        ("objfw", absolute, None, "the prefix of ObjFW"),
        ("rows", pattern, None, 'only the rows whose "section: name" this regex finds'),
        ("rounds", positive, "5", "how many runs each figure is taken from"),
        (
            "report",
            absolute,
            None,
            "write the figures to REPORT.md and the chart to REPORT.svg",
        ),
        ("compiler", str, None, "the compiler, by default the newest clang"),
    ):
        variable = name.upper()
        value = os.environ.get(variable) or default
        parser.add_argument(
            f"--{name}", type=kind, default=value, help=f"{meaning} (${variable})"
        )
    parser.add_argument(
        "--sweep",
        action="store_true",
        default=bool(os.environ.get("SWEEP")),
        help="time every method and function once instead ($SWEEP)",
    )
    return parser.parse_args()


def write(path: str, lines: Iterable[str]) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text("".join(f"{line}\n" for line in lines))


def main() -> int:
    options = parse_options()
    builder = Builder(BENCHES.parent / "target/bench", options.compiler)
    locations = contenders.Locations(options.objrt, options.gnustep, options.objfw)
    runtimes = contenders.objective_c(locations)

    if options.sweep:
        objrt, gnustep, *_ = runtimes
        if objrt.absent:
            sys.exit(f"objrt is absent: {objrt.absent}.")
        try:
            print(*sweep(builder, objrt, gnustep, options.rows), sep="\n")
        except BenchError as error:
            sys.exit(f"The sweep does not build: {error}")
        return 0

    sections = []
    absent: dict[str, str] = {}
    for section in all_sections(runtimes, contenders.c_family(locations)):
        chosen = section.matching(options.rows).cells if options.rows else section.cells
        absent |= {
            who.name: who.absent
            for cell in chosen
            if (who := cell.program.contender).absent
        }
        if cells := [cell for cell in chosen if not cell.program.contender.absent]:
            sections.append(replace(section, cells=cells))
    notes = [report.conditions(builder.compiler, options.rounds)]
    notes += [f"{name} is absent: {reason}." for name, reason in absent.items()]
    if not sections:
        sys.exit("\n".join([*notes[1:], "No row to run."]))

    print("building", file=sys.stderr)
    builder.build_all(cell.program for section in sections for cell in section.cells)
    lines = measure(sections, builder, options.rounds)
    notes += report.failures(lines)
    print(*report.as_text(sections, lines), "", *notes, sep="\n", flush=True)
    if options.report:
        paragraphs = (f"\n{note}" for note in notes)
        page = Path(f"{options.report}.md")
        prose = page.read_text().partition(FIGURES)[0] if page.exists() else ""
        tables = report.as_markdown(sections, lines)
        write(str(page), [prose + FIGURES, *tables, *paragraphs])
        write(f"{options.report}.svg", chart.as_svg(sections, lines))

    # A missed target is a finding, but a row that objrt cannot run is a fault.
    if any(name in contenders.OURS for line in lines for name in line.failures):
        return 1
    if options.rows:
        return 0
    criterion = ("cargo", "bench", "--no-default-features", "--bench", "*")
    return subprocess.run(criterion, cwd=BENCHES.parent, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
