"""What each method or function of the sweep works on."""

import re
from typing import NamedTuple

from .build import BENCHES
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

# The samples of sweep/classes.h. One that is named as a class is, less the prefix, stands for that class.
SAMPLED = re.findall(r"(?m)^SAMPLE\((\w+)", (BENCHES / "sweep/classes.h").read_text())

# Calls that use up or change one of those samples, and so get a new one each time.
USING_UP = re.compile(
    r"Scanner scan[A-Z](?!oc)|Stream (open|close|read|write)|Lock (lock|try)|XMLParser parse]"
    r"|FileHandle (read|avail|write|trunc|close)|Archiver (finish|encodedD)|Unarchiver finish"
    r"|(Table|PointerArray|Cache|Operation\w*|Center|XML\w+) "
    r"(add|insert|remove|replace|set(Ob|Ch|Attr|Cou|Tot|Str)|union|minus|intersectH|compact|cancel|start|detach|norm)"
    r"|Timer invalidate|^NS(Reset|\w+(Insert|Remove))|^CFBinaryHeap(Add|Remove)|TokenizerAdv"
)

# Calls that want another sample than their class's. The first that is found applies.
SPECIAL = {
    r"NSObject (will|did)Change|NSObject observationInfo": "the_Observed()",
    r"NSObject .*Observer": "the_Popular()",
    r"NSObject (?!.*Keyed).*(Key|Values|afterDelay|Thread)": "the_Model()",
    r"NSArray (.*Observer|.*alue.*Key)": "the_Models()",
    r"NSSet .*alue.*Key": "ONCE([NSSet setWithArray:the_Models()])",
    r"NSOrderedSet .*alue.*Key": "ONCE([NSOrderedSet orderedSetWithArray:the_Models()])",
    r"NSURL .*([rR]esource(Val|Is)|[fF]ile|ingPath]|Symlinks)|^CFURL(Resource|GetFile)": "ONCE(url_of(path))",
    r"NSString (.*Path|path)": "the_Path()",
    r"NSString propertyList": "ONCE([dictionary descriptionInStringsFileFormat])",
    r"NSCoder encode": "new_KeyedArchiver()",
    r"NSCoder ": "the_KeyedUnarchiver()",
    r"NSXMLNode (child|.*String|descr|stringV)": "the_XMLElement()",
    r"NSExpression (constantV)": "ONCE([NSExpression expressionForConstantValue:plain])",
    r"NSExpression (collection|predicate)": 'ONCE([NSExpression expressionWithFormat:@"SUBQUERY(a, $b, $b > 1)"])',
    r"NSExpression (left|right)": 'ONCE([NSExpression expressionWithFormat:@"a UNION b"])',
    r"NSExpression (true|false)": 'ONCE([NSExpression expressionWithFormat:@"TERNARY(a > 1, b, c)"])',
    r"NSExpression expressionBlock": "ONCE([NSExpression expressionForBlock:(id)callback arguments:nil])",
    r"NSObject is\w+Than": "number",
    r"setUnderlyingQueue": "ONCE([NSOperationQueue new])",
    r"NSExpression variable": "ONCE([NSExpression expressionForVariable:needle])",
    r"NSExpression (function|operand|arguments)": 'ONCE([NSExpression expressionWithFormat:@"1 + 2"])',
}


def class_of(kind: str) -> str:
    """The class that a type points to, less its prefix. Core Foundation's types count as Foundation's."""
    found = re.fullmatch(r"NS(\w+)(?:<.*>)? \*|CF(\w+)Ref", kind)
    return found[1] or found[2] if found else ""


def subject(call: Declaration) -> Parameter | None:
    """The parameter that stands for the receiver, in a function of Core Foundation or of a table."""
    if not re.match(
        r"CF(?!\w+(Combining|CreateWith[^S]|CreateWithString$|FromStr|FromLoc))|NS.*(Hash|Map)",
        str(call),
    ):
        return None
    for each in call.parameters:
        name = class_of(each.type).removeprefix("Mutable")
        if name in (*RECEIVERS, *SAMPLED) and re.search(f"^CF{name}|^NS", call.name):
            return each
    return None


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
        name = call.owner.removeprefix("NS")
    elif parameter := subject(call):
        name = class_of(parameter.type)
    else:
        name = next(
            topic for word, topic in TOPICS.items() if re.search(word, call.name)
        )
    family = name.removeprefix("Mutable")
    for pattern, sample in SPECIAL.items():
        if re.search(pattern, str(call)):
            return [Receiver(sample, sample)]
    if family in SAMPLED:
        is_new = USING_UP.search(str(call)) or name == "MutableBag"
        maker = "new" if is_new else "the"
        samples = [Receiver(f"{maker}_{family}()", f"twin_{family}()")]
        if is_new:
            return samples
    else:
        samples = RECEIVERS.get(family, [])
    if name != family or CHANGING.search(call.name):
        return [each._replace(sample=f"fresh({each.sample})") for each in samples]
    if call.owner and family in READ_WHEN_MUTABLE:
        only = samples[0]
        return [only, Receiver(f"mutable_{only.sample}", only.twin, " (mutable)")]
    return samples
