"""objrt's printers for gdb: `source objrt_gdb.py`, then `print object` or `objrt EXPRESSION`."""

import re
import sys
from pathlib import Path
from typing import Any, Optional

import gdb  # type: ignore[import-not-found, import-untyped, unused-ignore]

sys.path.insert(0, str(Path(__file__).parent))

import objrt_reader


class Target:
    def read(self, address: int, size: int) -> Optional[bytes]:
        try:
            return bytes(gdb.selected_inferior().read_memory(address, size))
        except (gdb.error, OverflowError):
            return None

    def symbol(self, name: str) -> Optional[int]:
        try:
            # Unlike an expression, this does not depend on the frame's language.
            answer = gdb.execute(f"info address {name}", to_string=True)
        except gdb.error:
            return None
        address = re.search(r"0x[0-9a-f]+", answer)
        return int(address[0], 16) if address else None


def bits_of(value: Any) -> int:
    return int(value) % (1 << 64)


def is_object(pointee: Any) -> bool:
    """Whether it is `struct objc_object` or `objc_class`, or a class that starts with an isa."""
    while pointee.code == gdb.TYPE_CODE_STRUCT:
        if pointee.tag in objrt_reader.ROOT_TYPES:
            return True
        fields = pointee.fields()
        if not fields or not fields[0].is_base_class:
            return bool(fields) and fields[0].name == "isa"
        pointee = fields[0].type.strip_typedefs()
    return False


class Printer:
    def __init__(self, bits: int, type_name: str = "") -> None:
        self.bits = bits
        self.type_name = type_name

    def to_string(self) -> str:
        return f"{self.bits:#x} {objrt_reader.describe(Target(), self.bits, self.type_name)}"


def printer_for(value: Any) -> Optional[Printer]:
    own = value.type.strip_typedefs()
    if own.code != gdb.TYPE_CODE_PTR or value.is_optimized_out:
        return None
    pointee = own.target().strip_typedefs()
    return Printer(bits_of(value), pointee.tag) if is_object(pointee) else None


class Show(gdb.Command):  # type: ignore[misc, unused-ignore]
    """Show any pointer or integer as an objrt value: objrt EXPRESSION"""

    def invoke(self, argument: str, _from_terminal: bool) -> None:
        print(Printer(bits_of(gdb.parse_and_eval(argument))).to_string())


gdb.pretty_printers.append(printer_for)
Show("objrt", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)
