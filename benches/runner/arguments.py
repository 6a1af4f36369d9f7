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
    "Coder": [Receiver("coder", "plain")],
    "Data": [Receiver("data", "data_twin")],
    "Date": [Receiver("date", "date")],
    "Dictionary": [Receiver("dictionary", "dictionary_twin")],
    "Enumerator": [Receiver("[array objectEnumerator]", "plain")],
    "Error": [Receiver("error", "error_twin")],
    "Exception": [Receiver("exception", "exception")],
    "IndexSet": [
        Receiver("indexes", "indexes_twin"),
        Receiver("scattered", "scattered_twin", " (scattered)"),
    ],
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

# These are also read in their mutable form.
READ_WHEN_MUTABLE = ("Array", "Dictionary", "Set")

# The functions of <objc/*.h> and <Block.h>, which work on the samples of sweep/reflection.h.
RUNTIME = r"^(?!NS|CF)\w*[A-Z]|^method_|^objc_(alloc|opt|sync)"

# The class of a C function's first value, by a word of its name, and the functions that change that value.
TOPICS = {
    "_array_": "Array",
    "_dictionary_": "Dictionary",
    "^objc_set_": "Set",
    "_data_": "Data",
    "_date_": "Date",
    "_number_": "Number",
    "_box_": "Value",
    "_string_": "String",
    "_(copy|equal|hash|description|iterate)$": "Array",
    "": "Object",
}
CHANGING = re.compile(
    r"(?<!objc)(?<!_is)_(append|insert|set|remove|clear|sort|add|replace|mutable_bytes)(_|$)"
)

# An NSValue answers only the getter of its own type.
BOXES = {
    "nonretainedObjectValue": "[NSValue valueWithNonretainedObject:plain]",
    "pointerValue": "[NSValue valueWithPointer:bytes]",
    "pointValue": "[NSValue valueWithPoint:NSZeroPoint]",
    "sizeValue": "[NSValue valueWithSize:NSZeroSize]",
    "rectValue": "[NSValue valueWithRect:NSZeroRect]",
}

# (call, "type name" of the parameter, argument). The first rule whose patterns are both found applies.
RULES = (
    ("", r"^(va_list|struct __va_list_tag \*|__builtin_va_list) ", "list"),
    ("NoCopy:length:]", r" bytes$", "(void *)self"),
    ("NoCopy", r" (bytes|characters)$", "(void *)units"),
    ("NoCopy", r"\(\^", "(id)callback"),
    ("BytesNoCopy:length:enc", r"^NSStringEncoding ", "NSISOLatin1StringEncoding"),
    ("Zone(Free|Realloc)", r"^void \* ", "self"),
    ("raise|Log|Failure", r"NSString \* format", '@"%d %@"'),
    ("NSSetUncaught", "", "NULL"),
    ("^objc_tagged_register|registerTagged", r" tag$", "unused_tag()"),
    ("^objc_tagged_register|registerTagged", r"^Class ", "[Probe class]"),
    ("^objc_class_define", r" (name)$", "unused_name()"),
    ("^objc_class_define", r"^Class ", "[NSObject class]"),
    ("^objc_class_define", r" finalize$", "NULL"),
    ("^objc_report", r"^int ", "STDERR_FILENO"),
    ("^objc_iterator_next", r"^objc_iterator \* ", "&iterator"),
    ("^_objc_(is|get)Tagged", r" pointer$", "number"),
    ("ForImage", r" image$", "class_getImageName([Probe class])"),
    ("^objc_allocate|(class|protocol)_add", r"char \* name$", "unused_name()"),
    ("(class|protocol)_add", r"^SEL ", "unused_selector()"),
    ("(class|protocol)_addProtocol", r" (addition)$", "unused_protocol()"),
    ("class_addProtocol", r"^Protocol \* ", "unused_protocol()"),
    ("^protocol_add", r"^Protocol \* ", "unfinished_protocol"),
    ("^class_(addIvar|set.*Layout)", r"^Class ", "unfinished_class"),
    ("^objc_(register|dispose)", r"^(Class|Protocol \*) ", "(void *)self"),
    ("^class_getClassMethod", r"^SEL ", "@selector(new)"),
    ("^objc_(alloc|opt_new|construct)|createInstance", r"^Class ", "[NSObject class]"),
    ("setProperty.*_copy$", r"^id value$", "mutable_array"),
    ("Property|Associated|Variable", r"^(id|void \*) value$", "another_value()"),
    ("^object_setClass", r"^Class ", "[Probe class]"),
    ("^class_setSuperclass", r" superclass$", "another_superclass()"),
    ("^method_get", r" capacity$", "16"),
    ("^objc_[gs]etProperty", r"^ptrdiff_t ", "ivar_offset"),
    ("^objc_[gs]etProperty|copyStruct", r" atomic$", "1"),
    ("^objc_copyStruct", r" size$", "sizeof most"),
    ("Associated", r" policy$", "OBJC_ASSOCIATION_RETAIN_NONATOMIC"),
    ("^_?Block_", r" block$", "callback"),
    (RUNTIME, r" superclass$", "[NSObject class]"),
    (RUNTIME, r"^Class ", "subject"),
    (RUNTIME, r"^Protocol \* other$", "last_protocol"),
    ("^class_", r"^Protocol \* ", "last_protocol"),
    (RUNTIME, r"^Protocol \* ", "contract"),
    (RUNTIME, r"^Method second$", "first_method"),
    (RUNTIME, r"^Method ", "last_method"),
    (RUNTIME, r"^Ivar ", "last_ivar"),
    (RUNTIME, r"^objc_property_t ", "last_property"),
    (RUNTIME, r"^SEL ", "last_selector"),
    ("^imp_", r"^IMP ", "block_method"),
    (RUNTIME, r"^IMP ", "(IMP)do_nothing"),
    (RUNTIME, r"^id \* (variable|slot)$", "&variable"),
    (RUNTIME, r"^id ", "self"),
    (RUNTIME, r"char \* name$", "last_name"),
    ("Ivar", r"char \* types$", '"@"'),
    (RUNTIME, r"char \* types$", '"v@:"'),
    (RUNTIME, r"char \* attribute$", '"V"'),
    (RUNTIME, r" attributes$", "attributes"),
    (RUNTIME, r"^unsigned int count$", "sizeof attributes / sizeof *attributes"),
    (RUNTIME, r" (required|instance)$", "YES"),
    (RUNTIME, r" (index|extra_bytes|copy|has_strong)$", "0"),
    (RUNTIME, r" alignment$", "3"),
    (RUNTIME, r" layout$", "(const uint8_t *)bytes + size"),
    (RUNTIME, r" (hook|\w*handler)$", "NULL"),
    ("^objc_", r"^const char \* format", '"%d %@"'),
    ("^objc_equal|^objc_string_compare", r"^id (second|right)$", "{twin}"),
    ("^objc_", r"^id (suffix|prefix|needle|target|replacement)$", "needle"),
    ("^objc_(array|dictionary|set)_", r"^id (key|value)$", "member"),
    ("^objc_", r"^id \w+$", "self"),
    ("^objc_", r"^objc_comparator ", "(objc_comparator)compare_function"),
    ("^objc_", r"^const objc_tagged_format \* ", "scratch"),
    ("^objc_", r"^const uint16_t \* ", "units"),
    ("^objc_", r"^(size_t (start|from)|uint32_t (options|layout))$", "0"),
    ("^objc_box", r"^size_t size$", "sizeof most"),
    ("^objc_box", r"type_name$", '"{{range=QQ}}"'),
    ("File", r"NSString \* path", "path"),
    ("Format:", r"NSString \* format", '@"%d %@"'),
    ("Base64EncodedString:", r"NSString \*", "base64"),
    ("Base64EncodedData:", r"NSData \*", "base64_data"),
    ("AppendingPaths", r"NSArray", "[NSArray arrayWithObject:needle]"),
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
    ("IndexSet (?!init)", r"^NSIndexSet \* ", "{twin}"),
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
    # Not the middle, which a binary search would find at once.
    ("", r" (\w*[iI]ndex|from|to|first|second)$", "size * 3 / 7"),
    ("", r"^(double|float|NSTimeInterval|CGFloat) ", "3.1415927"),
    (
        "",
        r"^((un)?signed |objc_tag_index_t|uintptr_t|NSU?Integer|char|short|int|long|unichar|UTF32Char|u?int\d+_t|size_t)",
        "8",
    ),
)


def receivers(call: Declaration) -> list[Receiver]:
    """What a method or C function works on. One that changes it gets a new copy for every call."""
    if call.name in BOXES:
        return [Receiver(BOXES[call.name], "value")]
    if re.search(RUNTIME, str(call)):
        sample = (
            "instance" if re.search("Ivar|Variable|Property", call.name) else "plain"
        )
        return [Receiver(sample, sample)]
    if call.owner:
        family = call.owner.removeprefix("NS").removeprefix("Mutable")
    else:
        family = next(
            topic for word, topic in TOPICS.items() if re.search(word, call.name)
        )
    samples = RECEIVERS.get(family, [])
    if call.owner.startswith("NSMutable") or CHANGING.search(call.name):
        return [each._replace(sample=f"fresh({each.sample})") for each in samples]
    if call.owner and family in READ_WHEN_MUTABLE:
        only = samples[0]
        return [only, Receiver(f"mutable_{only.sample}", only.twin, " (mutable)")]
    return samples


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
