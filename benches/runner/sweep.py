"""Times every public method and function once, and lists those that want attention."""

import re
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import replace

from .arguments import (
    RECEIVERS,
    UNREPEATABLE,
    Receiver,
    argument,
    extra_arguments,
    receivers,
)
from .build import BENCHES, Builder, Program
from .contenders import OBJRT, Contender
from .declarations import Declaration, Parameter, declared, mentioned
from .report import number

SIZES = (16, 256, 4096)
# Caches and noise may make the last step in size cost this many times what it should.
GROWTH_MARGIN = 3
# A call is slower when it loses by both of these.
SLOWER_RATIO, SLOWER_NANOSECONDS = 1.2, 3
PUBLIC = re.compile(r"([-+]\[)?(NS|objc_)")
OWNING = re.compile(
    r"^(alloc|init|new|copy|mutableCopy)(?![a-z])|^objc_.*(new|from|copy|description|retain$)"
)

# NSObject declares these, and each value class has its own.
INHERITED = (
    Declaration("", "hash", "NSUInteger"),
    Declaration("", "isEqual:", "BOOL", (Parameter("id", "other"),)),
    Declaration("", "description", "id"),
    Declaration("", "copy", "id"),
)

Times = dict[str, float]


def statement(call: Declaration, receiver: Receiver) -> str | None:
    """The source of one call, or None if a parameter has no sample."""
    found = [argument(call, parameter, receiver) for parameter in call.parameters]
    given = [each for each in found if each]
    if len(given) < len(found):
        return None
    if call.owner:
        target = f"({call.owner} *)self" if call.of_instance else call.owner
        if re.match(r"init\b|init[A-Z]", call.name):
            target = f"[{call.owner} alloc]"
        parts = [
            f"{part}:{each}"
            for part, each in zip(call.name.split(":"), given, strict=False)
        ]
        text = f"[{target} {' '.join(parts) or call.name}{extra_arguments(call)}]"
    else:
        text = f"{call.name}({', '.join(given)}{extra_arguments(call)})"
    if call.result == "void":
        return text
    return f"USE([{text} autorelease])" if OWNING.search(call.name) else f"USE({text})"


def variants(call: Declaration) -> list[Receiver]:
    takes_value = any(parameter.type == "id" for parameter in call.parameters)
    if (
        call.owner
        and call.of_instance
        and not call.name.startswith("init")
        or call.name.startswith("objc_")
        and takes_value
    ):
        return receivers(call)
    return [Receiver("nil", "ascii_twin")]


def public_calls(
    builder: Builder, runtime: Contender, headers: str
) -> list[Declaration]:
    found = declared(builder.compiler, runtime.cflags, headers)
    return list({str(call): call for call in found if PUBLIC.match(str(call))}.values())


def source_lines(calls: Sequence[Declaration]) -> dict[str, str]:
    """The arguments of CALL after its number, by the call's name."""
    return {
        f"{call}{receiver.label}": f'"{call}{receiver.label}", {receiver.sample}, {text}'
        for call in calls
        for receiver in variants(call)
        if not UNREPEATABLE.search(str(call)) and (text := statement(call, receiver))
    }


def run(
    builder: Builder, runtime: Contender, calls: Sequence[Declaration]
) -> list[Times]:
    source = builder.directory / f"sweep-{runtime.name}.m"
    lines = (
        f"CALL({index}, {line})\n"
        for index, line in enumerate(source_lines(calls).values())
    )
    c_interface = "#include <objrt.h>\n" if runtime.name == OBJRT else ""
    source.write_text(f'#import "driver.h"\n{c_interface}{"".join(lines)}')
    program = Program(runtime, source, (f"-I{BENCHES}/sweep", "-w"))
    builder.build_all([program])
    times = []
    for size in SIZES:
        command = (builder.path_of(program), str(size), builder.directory / "sweep.txt")
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        rows = (line.split("\t") for line in done.stdout.splitlines())
        times.append({name: float(time) for name, time in rows})
    return times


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


def across_sizes(times: Sequence[Times], name: str) -> list[float]:
    return [each[name] for each in times] if all(name in each for each in times) else []


def sweep(
    builder: Builder, objrt: Contender, gnustep: Contender, rows: re.Pattern[str] | None
) -> Iterator[str]:
    foundation = "#import <Foundation/Foundation.h>\n"
    calls = public_calls(builder, objrt, f"{foundation}#include <objrt.h>\n")
    families = [
        family for family in RECEIVERS if family not in ("Object", "Enumerator")
    ]
    calls += [
        replace(call, owner=f"NS{family}") for family in families for call in INHERITED
    ]
    mutable = {call.owner for call in calls if call.owner.startswith("NSMutable")}
    calls += [
        Declaration(owner.replace("Mutable", ""), "mutableCopy", "id")
        for owner in sorted(mutable)
    ]
    calls = [call for call in calls if not rows or rows.search(str(call))]
    ours, theirs = run(builder, objrt, calls), []
    if gnustep.absent:
        yield f"{gnustep.name} is absent: {gnustep.absent}."
    else:
        known = mentioned(builder.compiler, gnustep.cflags, foundation) | {""}
        theirs = run(
            builder,
            gnustep,
            [
                call
                for call in calls
                if known.issuperset(call.name.split(":"))
                and not call.name.startswith("objc_")
            ],
        )

    names, flagged = source_lines(calls), 0
    yield f"ns at sizes {SIZES}: objrt | GNUstep"
    for name in names:
        our, their = across_sizes(ours, name), across_sizes(theirs, name)
        notes = list(findings(our, their)) if our else ["raises, crashes or hangs"]
        flagged += bool(notes)
        if notes or rows:
            columns = (
                "".join(f" {number(time):>10}" for time in each).rjust(33)
                for each in (our, their)
            )
            yield f"{' |'.join(columns)}  {name}  {', '.join(notes)}".rstrip()
    untimed = [str(call) for call in calls if str(call) not in names]
    yield f"\nNot timed, for want of a sample or because it cannot be repeated: {', '.join(untimed)}"
    yield f"\n{len(names)} calls, {flagged} flagged; {len(untimed)} not timed."
