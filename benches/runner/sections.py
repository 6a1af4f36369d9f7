"""The sections of the table: which rows there are, and the program behind each cell."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import Path

from . import contenders as names
from .build import BENCHES, Program
from .contenders import Contender


class Mode(Enum):
    """How a program is run. The first three are the harness's own."""

    ALONE = "alone"
    THREADED = "threaded"
    BUSY = "busy"
    # Threaded and then busy, to compare the throughput of two threads with that of one.
    SCALING = "scaling"
    # From outside, once.
    WHOLE = "whole"
    # From outside, the best of many runs.
    START = "start"


@dataclass(frozen=True)
class Cell:
    """One contender on one row."""

    row: str
    program: Program
    mode: Mode
    # What a whole program must print.
    prints: str = ""


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    cells: list[Cell]

    def matching(self, pattern: re.Pattern[str]) -> "Section":
        cells = [
            cell for cell in self.cells if pattern.search(f"{self.key}: {cell.row}")
        ]
        return replace(self, cells=cells)


ARC = ("-fobjc-arc",)
# The files of rows for Foundation beyond its values and collections.
AREAS = (
    "containers",
    "invocations",
    "keys",
    "predicates",
    "threads",
    "patterns",
    "json",
    "property_lists",
    "archives",
    "urls",
    "files",
    "dates",
    "formatters",
    "decimals",
    "attributed",
)
CLASS_COUNTS = (100, 1000, 10000)
LIFETIME_ROWS = re.compile(
    "retain|alloc|ARC|weak|property|synchronized|association|block"
)


def rows_of(source: Path) -> Iterator[str]:
    """The rows of a file and of the headers beside it that it includes, in their order."""
    for row, header in re.findall(
        r'^(?:ROW\("(.+?)"|#include "(.+)")', source.read_text(), re.MULTILINE
    ):
        if row:
            yield row
        elif (source.parent / header).exists():
            yield from rows_of(source.parent / header)


def row_cells(file: str, contenders: Sequence[Contender], mode: Mode) -> list[Cell]:
    source = BENCHES / file
    flags = ARC if source.stem.endswith("_arc") else ()
    return [
        Cell(row, Program(contender, source, flags, "harness.c"), mode)
        for row in rows_of(source)
        for contender in contenders
    ]


def whole_cell(
    row: str, program: Program, mode: Mode, stated_in: Path | None = None
) -> Cell:
    """A cell whose output must be the `// Prints:` line of its source."""
    (prints,) = re.findall(
        r"^// Prints: (.*)", (stated_in or program.source).read_text(), re.MULTILINE
    )
    return Cell(row, program, mode, prints)


def with_arc(runtimes: Sequence[Contender]) -> list[Contender]:
    """GCC's runtime has no ARC, weak references, associations or blocks."""
    return [runtime for runtime in runtimes if runtime.name != names.DEBIAN]


def with_foundation(runtimes: Sequence[Contender]) -> list[Contender]:
    """ObjFW has only the core's classes under other names."""
    return [runtime for runtime in runtimes if runtime.name != names.OBJFW]


def operations(runtimes: Sequence[Contender], mode: Mode) -> list[Cell]:
    files = {
        "objects": runtimes,
        "returns_arc": with_arc(runtimes),
        "references": with_arc(runtimes),
        "messages": runtimes,
        "values": runtimes,
        "collections": runtimes,
        **dict.fromkeys(AREAS, with_foundation(runtimes)),
    }
    return [
        cell
        for name, contenders in files.items()
        for cell in row_cells(f"objc/{name}.m", contenders, mode)
    ]


def area_rows() -> list[str]:
    return [row for name in AREAS for row in rows_of(BENCHES / f"objc/{name}.m")]


def loading_row(count: int) -> str:
    return f"load and use {count:,} classes"


def starts(runtimes: Sequence[Contender]) -> Iterator[Cell]:
    for runtime in runtimes:
        yield whole_cell(
            "hello", Program(runtime, BENCHES / "startup/hello.m"), Mode.START
        )
        for count in CLASS_COUNTS:
            # Unoptimised, since compiling so many classes takes most of the build as it is.
            flags = (f"-DCLASSES={count}", "-O0", "-g0")
            program = Program(runtime, BENCHES / "startup/classes.m", flags)
            yield whole_cell(loading_row(count), program, Mode.START)


def programs(runtimes: Sequence[Contender]) -> Iterator[Cell]:
    for source in sorted(BENCHES.glob("programs/*.m")):
        for runtime in with_arc(runtimes):
            program = Program(runtime, source, ARC, "threaded.c")
            yield whole_cell(source.stem.replace("_", " "), program, Mode.WHOLE)


def c_operations(libraries: dict[str, Contender], mode: Mode) -> Iterator[Cell]:
    for name, file in (
        (names.OBJRT, "c/objrt.c"),
        (names.STATIC, "c/objrt.c"),
        (names.HPP, "c/objrt.cpp"),
        (names.CORE_FOUNDATION, "c/core_foundation.c"),
        (names.STANDARD, "c/standard.cpp"),
        (names.BOOST, "c/boost.cpp"),
        (names.GLIB, "c/glib.c"),
    ):
        yield from row_cells(file, [libraries[name]], mode)


def documents(libraries: dict[str, Contender]) -> Iterator[Cell]:
    for name, file in (
        (names.OBJRT, "objrt.c"),
        (names.JANSSON, "jansson.c"),
        (names.JSON_C, "json_c.c"),
    ):
        program = Program(
            libraries[name], BENCHES / "document" / file, harness="threaded.c"
        )
        yield whole_cell(
            "build, walk, free", program, Mode.WHOLE, BENCHES / "document/document.h"
        )


def json_readers(libraries: dict[str, Contender]) -> Iterator[Cell]:
    for name, file in (
        (names.OBJRT, "objrt.c"),
        (names.JANSSON, "jansson.c"),
        (names.JSON_C, "json_c.c"),
        (names.SIMDJSON, "simdjson.cpp"),
    ):
        yield from row_cells(f"json/{file}", [libraries[name]], Mode.THREADED)


def floors(machine: Contender) -> Iterator[Cell]:
    yield from row_cells("c/floors.c", [machine], Mode.THREADED)
    yield whole_cell(
        "start a C program", Program(machine, BENCHES / "startup/hello.c"), Mode.START
    )


def all_sections(
    runtimes: Sequence[Contender], libraries: dict[str, Contender]
) -> list[Section]:
    lifetimes = [
        cell
        for cell in operations(runtimes, Mode.SCALING)
        if LIFETIME_ROWS.search(cell.row)
    ]
    contention = row_cells("objc/contention.m", runtimes, Mode.BUSY)
    return [
        Section("floor", "Floors", list(floors(libraries[names.MACHINE]))),
        Section(
            "threaded",
            "Operations, threaded process",
            operations(runtimes, Mode.THREADED),
        ),
        Section("alone", "Operations, one thread", operations(runtimes, Mode.ALONE)),
        Section("separate", "Two busy threads, separate objects", lifetimes),
        Section("shared", "Two busy threads, shared objects", contention),
        Section("start", "Starting", list(starts(runtimes))),
        Section("program", "Whole programs under ARC", list(programs(runtimes))),
        Section(
            "c",
            "C and C++, threaded process",
            list(c_operations(libraries, Mode.THREADED)),
        ),
        Section(
            "c1", "C and C++, one thread", list(c_operations(libraries, Mode.ALONE))
        ),
        Section("document", "A JSON-shaped document in C", list(documents(libraries))),
        Section("json", "JSON from C", list(json_readers(libraries))),
    ]
