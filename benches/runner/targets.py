"""What objrt sets out to reach, and whether a run reached it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import geometric_mean

from .contenders import (
    BOOST,
    CORE_FOUNDATION,
    GLIB,
    GNUSTEP,
    HPP,
    JANSSON,
    JSON_C,
    OBJRT,
    STANDARD,
)
from .measure import SCALING, Line
from .sections import CLASS_COUNTS, area_rows, loading_row

# "No slower" and "level with" allow for this much noise.
LEVEL = 0.97
# What parts a finding from its target.
TARGET = "; target "


@dataclass(frozen=True)
class Verdict:
    goal: str
    met: bool

    def __str__(self) -> str:
        return f"{self.goal} {'met' if self.met else 'MISSED'}"


@dataclass(frozen=True)
class Target:
    """A least ratio to the best of some peers, for the lines that a pattern finds."""

    lines: str
    ratio: float
    against: tuple[str, ...] = ()

    def judge(self, line: Line) -> Verdict | None:
        ratio = line.ratio(self.against)
        if ratio is None:
            return None
        goal = "level" if self.ratio == LEVEL else f"{self.ratio:g}x"
        return Verdict(" ".join((goal, *self.against)), ratio >= self.ratio)


@dataclass(frozen=True)
class Bound:
    """A limit on objrt's own figure."""

    lines: str
    limit: float

    def judge(self, line: Line) -> Verdict | None:
        figure = line.figures.get(OBJRT)
        if figure is None:
            return None
        if line.unit == SCALING:
            return Verdict(f">= {self.limit:g}", figure >= self.limit)
        return Verdict(f"<= {self.limit:g}", figure <= self.limit)


@dataclass(frozen=True)
class Overhead:
    """A limit on what another of objrt's interfaces adds to the time of <objrt.h>."""

    lines: str
    interface: str
    percent: int

    def judge(self, line: Line) -> Verdict | None:
        ratio = line.ratio((self.interface,))
        if ratio is None:
            return None
        goal = f"{self.interface} within {self.percent}%"
        return Verdict(goal, ratio <= 1 + self.percent / 100)


# The patterns search "section: row (unit)".
AREA_LINES = rf"^threaded: ({'|'.join(map(re.escape, area_rows()))}) \(ns\)"
# ICU or the kernel takes most of the time of these, or they are there only for comparison.
NOT_OURS_TO_GAIN = (
    r"^(?!threaded: (compare in|\w+ formatter|file|folder|pthread|set beside))"
)
TARGETS: tuple[Target | Bound | Overhead, ...] = (
    Target(r"^threaded: alloc, init", 3.5),
    Target(r"^threaded: (weak init|alloc, weak|@synchronized|block copy)", 2),
    Target(r"^threaded: (retain \+ autorelease|ARC return|weak load)", 1.4),
    Target(r"^threaded: (string of|fractional double)", 3.5),
    Target(r"^threaded: (format|append)", 4),
    Target(r"^threaded: dictionary get", 5),
    Target(r"^threaded: dictionary set", 3),
    Target(r"^threaded: forwarded invocation", 4, (GNUSTEP,)),
    Target(r"^threaded: notification", 4, (GNUSTEP,)),
    Target(r"^threaded: (predicate filter|descriptor sort)", 4, (GNUSTEP,)),
    Target(r"^threaded: (un)?archive ", 5, (GNUSTEP,)),
    Target(r"^threaded: (key get|key set|observed set)", 4, (GNUSTEP,)),
    Target(r"^threaded: (regex|scanner) ", 3, (GNUSTEP,)),
    Target(r"^threaded: property list", 5, (GNUSTEP,)),
    Target(r"^threaded: decimal", 5, (GNUSTEP,)),
    Target(r"^threaded: memory stream", 2, (GNUSTEP,)),
    Target(r"^threaded: (file|folder) ", 1, (GNUSTEP,)),
    Target(r"^threaded: operation", 2, (GNUSTEP,)),
    Target(r"^threaded: URL", 3, (GNUSTEP,)),
    Bound(r"\(bytes\)", 32),
    Bound(r"^separate:", 1.8),
    Target(r"^shared: made on one thread.*\(ns\)", 2),
    # Millions pass through a queue of 4,096, so memory that never came back would be far above this.
    Bound(r"^shared: made on one thread.*\(MiB\)", 16),
    Target(r"^start: hello \(ms\)", 2.5),
    Target(r"^start: hello \(MiB\)", 2),
    Target(r"^program: .*\(ms\)", 1.5, (GNUSTEP,)),
    Target(r"^program: .*\(MiB\)", 1, (GNUSTEP,)),
    Target(r"^c1: retain \+ release", 2, (BOOST,)),
    Target(r"^c: retain \+ release", LEVEL, (BOOST,)),
    Target(r"^c1?: new \+ release", 1.5, (STANDARD,)),
    Target(r"^c1?: new \+ release", 15, (GLIB,)),
    Target(r"^c1?: string of", 4, (GLIB,)),
    Target(r"^c1?: dictionary", LEVEL, (GLIB,)),
    Overhead(r"^c1?: .*\(ns\)", CORE_FOUNDATION, 10),
    Target(r"^document:", 2),
    Target(r"^threaded: JSON", 8, (GNUSTEP,)),
    Target(r": ISO 8601 date", 5, (GNUSTEP,)),
    Target(r": (date formatter|calendar):", LEVEL, (GNUSTEP,)),
    Target(r"^json: .*\(ns\)", 4, (JANSSON, JSON_C)),
    Target(r"^json: .*\(MiB\)", 2, (JANSSON, JSON_C)),
)
# For the lines that have no target above.
GENERAL_TARGETS = (
    Target(r"^(threaded|shared): .*\(ns\)", LEVEL),
    Target(NOT_OURS_TO_GAIN + AREA_LINES, 1.5, (GNUSTEP,)),
)

# Apple's published gains of a tagged number over a heap one.
APPLE_GAINS = {"make": 106, "read": 3}


def full_name(line: Line) -> str:
    return f"{line.section}: {line.row} ({line.unit})"


def verdicts(line: Line) -> list[Verdict]:
    name = full_name(line)

    def judged(targets: Sequence[Target | Bound | Overhead]) -> list[Verdict]:
        found = (each.judge(line) for each in targets if re.search(each.lines, name))
        return [verdict for verdict in found if verdict]

    return judged(TARGETS) or judged(GENERAL_TARGETS)


def at_least(subject: str, ratio: float, goal: float) -> str:
    return f"{subject}: {ratio:.2f}x{TARGET}{Verdict(f'{goal:g}x', ratio >= goal)}"


def program_goal(lines: Sequence[Line]) -> float:
    """Higher on a processor where an atomic pair is dear."""
    pairs = (line for line in lines if full_name(line).startswith("floor: atomic"))
    is_dear = any(time > 7 for line in pairs for time in line.figures.values())
    return 3.5 if is_dear else 3


def means(lines: Sequence[Line]) -> Iterator[str]:
    for subject, pattern, against, goal in (
        ("Operations, against the best peer of each", r"^threaded: .*\(ns\)", (), 2),
        (
            "Those beyond values and collections, against GNUstep",
            AREA_LINES,
            (GNUSTEP,),
            5,
        ),
        (
            "Whole programs, against GNUstep",
            r"^program: .*\(ms\)",
            (GNUSTEP,),
            program_goal(lines),
        ),
    ):
        chosen = [line for line in lines if re.search(pattern, full_name(line))]
        if ratios := [ratio for line in chosen if (ratio := line.ratio(against))]:
            subject += f", geometric mean of {len(ratios)} rows"
            yield at_least(subject, geometric_mean(ratios), goal)
    both = [
        line.figures
        for line in lines
        if line.unit == "ns" and {OBJRT, HPP} <= set(line.figures)
    ]
    if both:
        ratio = geometric_mean(figures[OBJRT] / figures[HPP] for figures in both)
        yield at_least(
            f"<objrt.hpp> against C, geometric mean of {len(both)} rows", ratio, LEVEL
        )


def against_itself(lines: Sequence[Line]) -> Iterator[str]:
    times = {
        (line.section, line.row): line.figures[OBJRT]
        for line in lines
        if line.unit in ("ns", "ms") and OBJRT in line.figures
    }
    for work in ("make and read", *APPLE_GAINS):
        tagged, heap = (
            times.get(("c", f"{size} integer: {work}")) for size in ("small", "heap")
        )
        if tagged and heap:
            subject = f"A tagged integer against a heap one, {work}"
            if work in APPLE_GAINS:
                yield f"{subject}: {heap / tagged:.1f}x; Apple publishes {APPLE_GAINS[work]}x"
            else:
                yield at_least(subject, heap / tagged, 10)
    mutex = times.get(("threaded", "pthread mutex: lock + unlock"))
    for lock in ("NSLock", "NSRecursiveLock"):
        if mutex and (own := times.get(("threaded", f"{lock}: lock + unlock"))):
            yield at_least(f"{lock} against a pthread mutex", mutex / own, LEVEL)
    few, more, most = (
        times.get(("start", loading_row(count))) for count in CLASS_COUNTS
    )
    if few and more and most:
        early = (more - few) / (CLASS_COUNTS[1] - CLASS_COUNTS[0]) * 1000
        late = (most - more) / (CLASS_COUNTS[2] - CLASS_COUNTS[1]) * 1000
        verdict = Verdict("linear (at most doubled)", late <= 2 * early)
        yield f"Loading one more class: {early:.2f} us up to 1,000, {late:.2f} us up to 10,000{TARGET}{verdict}"


def findings(lines: Sequence[Line]) -> Iterator[str]:
    yield from means(lines)
    yield from against_itself(lines)


def summary(lines: Sequence[Line]) -> Iterator[str]:
    yield from findings(lines)
    if judged := [verdict.met for line in lines for verdict in verdicts(line)]:
        yield f"Targets of single rows: {sum(judged)} met, {judged.count(False)} missed; level is {LEVEL}x"
