"""Times every public method and function once, and lists those that want attention."""

import re
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import replace

from .arguments import (
    RECEIVERS,
    RUNTIME,
    Receiver,
    argument,
    extra_arguments,
    receivers,
)
from .build import BENCHES, Builder, Program
from .contenders import OBJRT, Contender
from .declarations import Declaration, Parameter, declared, mentioned
from .report import number
from .scripts import LOOPS, UNTIMED, Script, script_for

SIZES = (16, 256, 4096)
# Caches and noise may make the last step in size cost this many times what it should.
GROWTH_MARGIN = 3
# A call is slower when it loses by both of these.
SLOWER_RATIO, SLOWER_NANOSECONDS = 1.2, 3
PUBLIC = re.compile(
    r"([-+]\[)?(NS|CFAbs)|_?(objc|object|class|method|sel|imp|ivar|property|protocol|Block)_"
)
# What each runtime declares its functions in, besides Foundation.
HEADERS = ("objc/runtime.h", "objc/message.h", "objc/objc-exception.h", "Block.h")
OUR_HEADERS = (
    *HEADERS,
    "objrt.h",
    "objc/objc-abi.h",
    "objc/objc-internal.h",
    "objc/objc-sync.h",
)
THEIR_HEADERS = (*HEADERS, "objc/objc-arc.h")
OWNING = re.compile(
    r"^(alloc|init|new|copy|mutableCopy)(?![a-z])|^objc_[a-z_]*(new|from|copy|description|retain)(_|$)"
)

# NSObject declares these, and each value class has its own.
INHERITED = (
    Declaration("", "hash", "NSUInteger"),
    Declaration("", "isEqual:", "BOOL", (Parameter("id", "other"),)),
    Declaration("", "description", "id"),
    Declaration("", "copy", "id"),
)

Times = dict[str, float]


def expression(call: Declaration, receiver: Receiver) -> str | None:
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
        return f"[{target} {' '.join(parts) or call.name}{extra_arguments(call)}]"
    return f"{call.name}({', '.join(given)}{extra_arguments(call)})"


def statement(call: Declaration, receiver: Receiver, script: Script) -> str | None:
    if script.text:
        text = script.text
    elif call.result.endswith("void"):
        text = "CALL"
    else:
        text = "USE([CALL autorelease])" if OWNING.search(call.name) else "USE(CALL)"
    if "CALL" not in text:
        return text
    source = expression(call, receiver)
    return source and text.replace("CALL", source)


def variants(call: Declaration) -> list[Receiver]:
    if call.owner:
        has_receiver = call.of_instance and not call.name.startswith("init")
    else:
        takes_value = any(parameter.type == "id" for parameter in call.parameters)
        has_receiver = takes_value and not call.name.startswith("NS")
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
        f"{call}{receiver.label}": f'"{call}{receiver.label}", {receiver.sample}, {text}'
        for call in calls
        if call.name not in UNTIMED
        for receiver, script in rows_of(call)
        if (text := statement(call, receiver, script))
    }


def run(
    builder: Builder, runtime: Contender, calls: Sequence[Declaration]
) -> list[Times]:
    source = builder.directory / f"sweep-{runtime.name}.m"
    lines = (
        f"ROW({index}, {line})\n"
        for index, line in enumerate(source_lines(calls).values())
    )
    headers = prelude(OUR_HEADERS if runtime.name == OBJRT else THEIR_HEADERS)
    source.write_text(f'{headers}#import "driver.h"\n{"".join(lines)}')
    program = Program(
        runtime,
        source,
        (f"-I{BENCHES}/sweep", "-w", "-Wno-incompatible-function-pointer-types"),
    )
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
    calls = public_calls(builder, objrt)
    families = [
        family
        for family in RECEIVERS
        if family not in ("Object", "Enumerator", "Coder")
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
        known = mentioned(builder.compiler, gnustep.cflags, prelude(THEIR_HEADERS))
        shared = [
            call
            for call in calls
            if known.issuperset(filter(None, call.name.split(":")))
        ]
        theirs = run(builder, gnustep, shared)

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
    yield f"\nNot timed: {', '.join(untimed)}"
    yield f"\n{len(names)} calls, {flagged} flagged; {len(untimed)} not timed."
