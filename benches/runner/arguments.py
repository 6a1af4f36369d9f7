"""Which of the samples in sweep/samples.h each call of the sweep is given."""

import re
from typing import NamedTuple

from .declarations import Declaration, Parameter


class Receiver(NamedTuple):
    sample: str
    # An equal value that is another object.
    twin: str
    label: str = ""


RECEIVERS = {
    "Array": [Receiver("array", "array_twin")],
    "CharacterSet": [Receiver("characters", "characters")],
    "CountedSet": [Receiver("[NSCountedSet setWithSet:set]", "set_twin")],
    "Data": [Receiver("data", "data_twin")],
    "Date": [Receiver("date", "date")],
    "Dictionary": [Receiver("dictionary", "dictionary_twin")],
    "Enumerator": [Receiver("[array objectEnumerator]", "plain")],
    "Error": [Receiver("error", "error")],
    "Exception": [Receiver("exception", "exception")],
    "IndexSet": [Receiver("indexes", "indexes_twin")],
    "Null": [Receiver("[NSNull null]", "plain")],
    "Number": [Receiver("number", "number"), Receiver("fraction", "number", " (heap)")],
    "Object": [Receiver("plain", "plain")],
    "Set": [Receiver("set", "set_twin")],
    "String": [
        Receiver("ascii", "ascii_twin"),
        Receiver("wide", "wide_twin", " (wide)"),
    ],
    "Value": [Receiver("value", "value")],
}

# An NSValue answers only the getter of its own type.
BOXES = {
    "nonretainedObjectValue": "[NSValue valueWithNonretainedObject:plain]",
    "pointerValue": "[NSValue valueWithPointer:bytes]",
    "pointValue": "[NSValue valueWithPoint:NSZeroPoint]",
    "sizeValue": "[NSValue valueWithSize:NSZeroSize]",
    "rectValue": "[NSValue valueWithRect:NSZeroRect]",
}

# Calls that cannot be repeated on a sample: they raise, print, or use up an argument.
UNREPEATABLE = re.compile(
    r"NoCopy|[ _](auto)?release\b|dealloc|raise|doesNotRecognize|Log|Free|Deallocate|Assert"
    r"|NSAutoreleasePool|NSCoder|Handler|NSObject (load|initialize|copy|mutableCopy)|arguments:"
)

# (call, "type name" of the parameter, argument). The first rule whose patterns are both found applies.
RULES = (
    ("File", r"NSString \* path", "path"),
    ("Format:", r"NSString \* format", '@"%d %@"'),
    ("Base64EncodedString:", r"NSString \*", "base64"),
    ("Base64EncodedData:", r"NSData \*", "base64_data"),
    ("rangeOfData", r"NSData \*", "data_needle"),
    ("isEqual|[cC]ompare:|commonPrefix", r"^(id|NSString \*) (?!locale)", "{twin}"),
    ("(With|[aA]ppend|Appending|set|insert|In)String", r"NSString \*", "ascii_twin"),
    ("Key", r"NSString \*", "member"),
    ("NSClassFrom|NSProtocolFrom", r"NSString \*", '@"NSObject"'),
    ("[pP]erform", r"SEL ", "@selector(isEqual:)"),
    ("WithEncoding|[vV]alue", r"char \* (type|encoding)", '"i"'),
    ("getValue", r" size$", "sizeof most"),
    ("Size", r"char \*", '"{{range=QQ}}"'),
    ("", r" locale$|NSZone|NSError \*\*|NSRangePointer|void \* context", "NULL"),
    ("", r"NSComparator|NSComparisonResult \(\^", "comparator"),
    ("", r"\(\*\)\(.*, .*, void", "compare_function"),
    ("", r"\(\^", "(id)callback"),
    ("", r"^NSString \* |Name |Domain ", "needle"),
    ("", r"^NSArray(<.*>)? \* ", "array_twin"),
    ("", r"^NSDictionary(<.*>)? \* ", "dictionary_twin"),
    ("", r"^NSSet(<.*>)? \* ", "set_twin"),
    ("", r"^NSIndexSet \* ", "indexes_twin"),
    ("", r"^NSCharacterSet \* ", "characters"),
    ("", r"^NSData \* ", "data_twin"),
    ("", r"^NSDate \* ", "date"),
    ("", r"^NSNumber \* ", "number"),
    ("", r"^NSValue \* ", "value"),
    ("", r"^Class ", "[NSString class]"),
    ("", r"^SEL ", "@selector(compare:)"),
    ("", r"^Protocol \* ", "@protocol(NSCopying)"),
    ("", r"^(id|ObjectType|KeyType)(<.*>)? \w+$", "member"),
    (
        "",
        r"const.*(id|ObjectType|KeyType).*\*|(id|ObjectType|KeyType).*const.*\*",
        "objects",
    ),
    ("", r"^const unichar \* ", "units"),
    ("", r"^const (char|void) \* ", "bytes"),
    ("", r"^NSFastEnumerationState \* ", "&(NSFastEnumerationState){{0}}"),
    ("", r"\* \w+$", "scratch"),
    ("", r"^NSRange ", "most"),
    ("", r"^(NS|CG)(Point|Size|Rect) ", "({type}){{0}}"),
    ("", r"^NSStringEncoding ", "NSUTF8StringEncoding"),
    ("", r"Options |^BOOL |^bool ", "0"),
    ("[gG]et", r" (capacity|max\w*)$", "4 * size"),
    ("", r" (count|length|capacity|extra)$", "size"),
    ("Padding", r" \w*[iI]ndex$", "0"),
    ("", r" (\w*[iI]ndex|from|to|first|second)$", "size / 2"),
    ("", r"^(double|float|NSTimeInterval|CGFloat) ", "3.1415927"),
    (
        "",
        r"^(unsigned |NSU?Integer|char|short|int|long|unichar|UTF32Char|u?int\d+_t|size_t)",
        "8",
    ),
)


def receivers(call: Declaration) -> list[Receiver]:
    """What an instance method is sent to. A mutable class gets a new copy for every call."""
    if call.name in BOXES:
        return [Receiver(BOXES[call.name], "value")]
    family = call.owner.removeprefix("NS")
    if not family.startswith("Mutable"):
        return RECEIVERS.get(family, [])
    immutable = RECEIVERS.get(family.removeprefix("Mutable"), [])
    return [each._replace(sample=f"fresh({each.sample})") for each in immutable]


def argument(call: Declaration, parameter: Parameter, receiver: Receiver) -> str | None:
    kind = re.sub(
        r"\s*\b(_Nonnull|_Nullable|__unsafe_unretained|__kindof)\b", "", parameter.type
    )
    described = f"{kind.strip()} {parameter.name}"
    for calls, parameters, sample in RULES:
        if re.search(calls, str(call)) and re.search(parameters, described):
            return sample.format(twin=receiver.twin, type=kind)
    return None


def extra_arguments(call: Declaration) -> str:
    """What follows the named arguments of a variadic call."""
    if not call.variadic:
        return ""
    return ", 1234, ascii" if re.search("[fF]ormat", call.name) else ", needle, nil"
