"""objrt's printers for lldb: `command script import objrt_lldb.py`, then `frame variable`."""

from typing import Any, Optional

import lldb  # type: ignore[import-not-found, import-untyped, unused-ignore]
import objrt_reader


class Target:
    def __init__(self, target: Any) -> None:
        self.target = target

    def read(self, address: int, size: int) -> Optional[bytes]:
        # The target, unlike the process, finds the constants that a core file leaves out.
        place = self.target.ResolveLoadAddress(address)
        data = self.target.ReadMemory(place, size, lldb.SBError())
        return bytes(data) if data and len(data) == size else None

    def symbol(self, name: str) -> Optional[int]:
        for found in self.target.FindSymbols(name):
            address = int(
                found.GetSymbol().GetStartAddress().GetLoadAddress(self.target)
            )
            if address != lldb.LLDB_INVALID_ADDRESS:
                return address
        return None


def summary(value: Any, _session: object) -> str:
    own = value.GetType().GetCanonicalType()
    is_object = own.GetTypeClass() == lldb.eTypeClassObjCObjectPointer
    pointee = own.GetPointeeType().GetName()
    if not is_object and pointee not in objrt_reader.ROOT_TYPES:
        return ""
    return objrt_reader.describe(
        Target(value.GetTarget()), value.GetValueAsUnsigned(), pointee
    )


def show(
    _debugger: Any, argument: str, context: Any, result: Any, _session: object
) -> None:
    """Show any pointer or integer as an objrt value: objrt EXPRESSION"""
    value = context.frame.GetValueForVariablePath(argument)
    if value.GetError().Fail():
        value = context.target.EvaluateExpression(argument)
    if value.GetError().Fail():
        result.SetError(value.GetError().GetCString())
        return
    bits = value.GetValueAsUnsigned()
    result.AppendMessage(
        f"{bits:#x} {objrt_reader.describe(Target(context.target), bits)}"
    )


def __lldb_init_module(debugger: Any, _session: object) -> None:
    add = f"type summary add --category objrt --python-function {__name__}.summary"
    # lldb chooses a summary by the type's name alone, so this takes in all that may be a class.
    pointers = (
        r"^(__kindof )?(objc_object|objc_class|_*[A-Z][A-Za-z0-9_]*) ?(<.*>)? \*$"
    )
    debugger.HandleCommand(
        f"{add} --skip-pointers --regex '^(id|Class)(<.*>)?$' '{pointers}'"
    )
    debugger.HandleCommand("type category enable objrt")
    debugger.HandleCommand(f"command script add --function {__name__}.show objrt")
