"""Times every public method and function once, and lists those that want attention."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from .arguments import argument, extra_arguments
from .build import BENCHES, Builder, Program
from .contenders import OBJRT, Contender
from .declarations import Declaration, Parameter, declared, mentioned
from .receivers import RECEIVERS, RUNTIME, SAMPLED, Receiver, receivers, subject
from .report import number
from .scripts import LOOPS, Script, script_for, why_untimed

SIZES = (16, 256, 4096)
# Caches and noise may make the last step in size cost this many times what it should.
GROWTH_MARGIN = 3
# A call is slower when it loses by both of these.
SLOWER_RATIO, SLOWER_NANOSECONDS = 1.2, 3
# A flagged call is measured again, since noise only adds time.
MEASUREMENTS = 3
PUBLIC = re.compile(
    r"([-+]\[)?(NS|CF)|_?(objc|object|class|method|sel|imp|ivar|property|protocol|Block)_"
)
# What each runtime declares its functions in, besides Foundation.
HEADERS = ("objc/runtime.h", "objc/message.h", "objc/objc-exception.h", "Block.h")
OUR_HEADERS = (
    *HEADERS,
    "CoreFoundation/CoreFoundation.h",
    "objrt.h",
    "objc/objc-abi.h",
    "objc/objc-internal.h",
    "objc/objc-sync.h",
)
THEIR_HEADERS = (*HEADERS, "objc/objc-arc.h")
OWNING = re.compile(
    r"^(alloc|init|new|copy|mutableCopy)(?![a-z])|^objc_[a-z_]*(new|from|copy|description|retain|take|load)(_|$)"
    r"|^CF\w*(Create|Copy|Retain$)|^NS(Create|Copy)\w+Table|^NS(Allocate|Copy)Object"
)

# NSObject declares the INHERITED methods, and each class that this finds has its own.
VALUES = r"Array|Set|String|^Data|^Date(?!F)|Dict|Error|Exce|Null|Number$|Value$|Table|Path|URL|UUID|Locale|Zone|Calendar|Predicate|Expression|Descriptor|XML[DE]"
INHERITED = (
    Declaration("", "hash", "NSUInteger"),
    Declaration("", "isEqual:", "BOOL", (Parameter("id", "other"),)),
    Declaration("", "description", "id"),
    Declaration("", "copy", "id"),
)

# Where the two runtimes keep a user's files, which is to be the sweep's folder.
FOLDERS = (
    "HOME",
    "GNUSTEP_HOME",
    "TMPDIR",
    "XDG_CACHE_HOME",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
)


class Outcome(NamedTuple):
    """The times of a call at each size, or what went wrong."""

    times: tuple[float, ...] = ()
    # Whether it gave nil, NO or 0. A runtime that alone does so may have skipped the work.
    is_zero: bool = False
    failure: str = ""


def expression(call: Declaration, receiver: Receiver, target: str) -> str | None:
    """The source of one call, or None if a parameter has no sample."""
    found = [argument(call, parameter, receiver) for parameter in call.parameters]
    given = [each for each in found if each]
    if len(given) < len(found):
        return None
    if call.owner:
        target = f"({call.owner} *){target}" if call.of_instance else call.owner
        if re.match(r"init\b|init[A-Z]", call.name):
            target = f"[{call.owner} alloc]"
        parts = [
            f"{part}:{each}"
            for part, each in zip(call.name.split(":"), given, strict=False)
        ]
        return f"[{target} {' '.join(parts) or call.name}{extra_arguments(call)}]"
    return f"{call.name}({', '.join(given)}{extra_arguments(call)})"


def statement(call: Declaration, receiver: Receiver, script: Script) -> str | None:
    if script.text:
        text = script.text
    elif call.result.endswith("void"):
        text = "CALL"
    else:
        is_owned = OWNING.search(call.name) and call.result != "BOOL"
        text = "USE([(id)CALL autorelease])" if is_owned else "USE(CALL)"
    if "CALL" not in text:
        return text
    source = expression(call, receiver, script.target)
    return source and text.replace("CALL", source)


def variants(call: Declaration) -> list[Receiver]:
    if call.owner:
        has_receiver = call.of_instance and not call.name.startswith("init")
    else:
        takes_value = any(parameter.type == "id" for parameter in call.parameters)
        has_receiver = bool(subject(call)) or (takes_value and call.name[0].islower())
    if has_receiver or re.search(RUNTIME, str(call)):
        return receivers(call)
    return [Receiver("nil", "ascii_twin")]


def prelude(headers: Sequence[str]) -> str:
    return "".join(
        f"#import <{name}>\n" for name in ("Foundation/Foundation.h", *headers)
    )


def public_calls(builder: Builder, runtime: Contender) -> list[Declaration]:
    found = declared(builder.compiler, runtime.cflags, prelude(OUR_HEADERS))
    return list({str(call): call for call in found if PUBLIC.match(str(call))}.values())


def rows_of(call: Declaration) -> Iterator[tuple[Receiver, Script]]:
    script, samples = script_for(str(call)), variants(call)
    if script.receiver:
        yield Receiver(script.receiver, script.receiver), script
    else:
        yield from ((receiver, script) for receiver in samples)
    if loop := LOOPS.get(str(call)):
        yield Receiver(loop.receiver, loop.receiver, loop.label), loop


def source_lines(calls: Sequence[Declaration]) -> dict[str, str]:
    """The arguments of ROW after its number, by the row's name."""
    return {
        f"{call}{receiver.label}": f"({receiver.sample}), {text}"
        for call in calls
        if not why_untimed(str(call))
        for receiver, script in rows_of(call)
        if (text := statement(call, receiver, script))
    }


class Timer:
    """The sweep's program for one runtime."""

    def __init__(
        self, builder: Builder, runtime: Contender, rows: dict[str, str]
    ) -> None:
        self.names = list(rows)
        self.outcomes: dict[str, Outcome] = {}
        source = builder.directory / f"sweep-{runtime.name}.m"
        lines = (f"ROW({index}, {row})\n" for index, row in enumerate(rows.values()))
        headers = prelude(OUR_HEADERS if runtime.name == OBJRT else THEIR_HEADERS)
        source.write_text(f'{headers}#import "driver.h"\n{"".join(lines)}')
        flags = (f"-I{BENCHES}/sweep", "-w", "-Wno-incompatible-function-pointer-types")
        program = Program(runtime, source, flags)
        builder.build_all([program])
        self.program = builder.path_of(program)

    def lines(self, size: int, numbers: Iterable[str]) -> list[str]:
        with tempfile.TemporaryDirectory() as folder:
            return subprocess.run(
                (self.program, str(size), *numbers),
                cwd=folder,
                env={"PATH": os.defpath} | dict.fromkeys(FOLDERS, folder),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                text=True,
                errors="replace",
                check=True,
            ).stdout.splitlines()

    def measure(self, names: Iterable[str]) -> None:
        """Of two measurements of a call, the better times count."""
        wanted = set(names)
        left = {
            str(n): Outcome() for n, name in enumerate(self.names) if name in wanted
        }
        for size in SIZES:
            for line in self.lines(size, left):
                index, time, note = line.split("\t")
                if time:
                    left[index] = Outcome(
                        (*left[index].times, float(time)), note == "1"
                    )
                else:
                    del left[index]
                    self.outcomes[self.names[int(index)]] = Outcome(failure=note)
        for index, new in left.items():
            old = self.outcomes.get(name := self.names[int(index)], new)
            best = tuple(map(min, old.times or new.times, new.times))
            self.outcomes[name] = new._replace(times=best)


def findings(ours: Sequence[float], theirs: Sequence[float]) -> Iterator[str]:
    pairs = list(zip(ours, theirs, strict=False))
    if any(
        our > SLOWER_RATIO * their and our > their + SLOWER_NANOSECONDS
        for our, their in pairs
    ):
        yield f"slower ({max(our / their for our, their in pairs):.1f}x)"
    growth = ours[-1] / ours[-2]
    if growth > GROWTH_MARGIN * SIZES[-1] / SIZES[-2]:
        yield "worse than linear"
    elif (
        theirs
        and ours[-1] > theirs[-1]
        and growth > GROWTH_MARGIN * max(1, theirs[-1] / theirs[-2])
    ):
        yield "grows faster than GNUstep's"


def notes_on(ours: Outcome, theirs: Outcome) -> list[str]:
    notes = [ours.failure] if ours.failure else list(findings(ours.times, theirs.times))
    if ours.times and theirs.times and notes and ours.is_zero != theirs.is_zero:
        notes.append("the results differ")
    return notes


def all_calls(builder: Builder, objrt: Contender) -> list[Declaration]:
    calls = public_calls(builder, objrt)
    owners = {call.owner for call in calls}
    values = [f"NS{name}" for name in (*RECEIVERS, *SAMPLED) if re.search(VALUES, name)]
    calls += [
        replace(call, owner=owner)
        for owner in values
        if owner in owners
        for call in INHERITED
    ]
    return calls + [
        Declaration(owner.replace("Mutable", ""), "mutableCopy", "id")
        for owner in sorted(owners)
        if owner.startswith("NSMutable")
    ]


def shared_rows(
    builder: Builder, gnustep: Contender, calls: Sequence[Declaration]
) -> dict[str, str]:
    """The rows whose every name GNUstep's headers have."""
    known = mentioned(builder.compiler, gnustep.cflags, prelude(THEIR_HEADERS))
    rows = source_lines(
        [call for call in calls if known.issuperset(filter(None, call.name.split(":")))]
    )
    return {
        name: row
        for name, row in rows.items()
        if known.issuperset(re.findall(r"\b(?:NS|CF)\w+", name + row))
    }


def sweep(
    builder: Builder, objrt: Contender, gnustep: Contender, rows: re.Pattern[str] | None
) -> Iterator[str]:
    calls = [
        call for call in all_calls(builder, objrt) if not rows or rows.search(str(call))
    ]
    objrt = replace(objrt, cflags=(*objrt.cflags, "-DSWEEP_CORE_FOUNDATION"))
    timers = [Timer(builder, objrt, source_lines(calls))]
    if gnustep.absent:
        yield f"{gnustep.name} is absent: {gnustep.absent}."
    else:
        # It declares functions that it does not have.
        libs = (*gnustep.libs, "-Wl,--unresolved-symbols=ignore-all")
        timers.append(
            Timer(
                builder,
                replace(gnustep, libs=libs),
                shared_rows(builder, gnustep, calls),
            )
        )

    def outcomes(name: str) -> tuple[Outcome, Outcome]:
        ours, *theirs = (timer.outcomes.get(name, Outcome()) for timer in timers)
        return ours, theirs[0] if theirs else Outcome()

    names = flagged = timers[0].names
    for _ in range(MEASUREMENTS):
        for timer in timers:
            timer.measure(flagged)
        flagged = [name for name in flagged if notes_on(*outcomes(name))]

    yield f"ns at sizes {SIZES}: objrt | GNUstep"
    for name in names if rows else flagged:
        columns = (
            "".join(f" {number(time):>10}" for time in each.times).rjust(33)
            for each in outcomes(name)
        )
        yield f"{' |'.join(columns)}  {name}  {', '.join(notes_on(*outcomes(name)))}".rstrip()
    untimed: dict[str, list[str]] = {}
    for name in sorted(set(map(str, calls)).difference(names)):
        untimed.setdefault(why_untimed(name) or "it has no sample", []).append(name)
    for why, left_out in untimed.items():
        yield f"\nNot timed, as {why}: {', '.join(left_out)}"
    count = sum(map(len, untimed.values()))
    yield f"\n{len(names)} calls, {len(flagged)} flagged; {count} not timed."
