"""The methods and functions that a set of headers declares, as clang reads them."""

import json
import re
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

Node = dict[str, Any]


@dataclass(frozen=True)
class Parameter:
    type: str
    name: str


@dataclass(frozen=True)
class Declaration:
    # The class of a method; empty for a function.
    owner: str
    name: str
    result: str
    parameters: tuple[Parameter, ...] = ()
    of_instance: bool = True
    variadic: bool = False

    def __str__(self) -> str:
        if not self.owner:
            return self.name
        return f"{'-' if self.of_instance else '+'}[{self.owner} {self.name}]"


def plain(kind: str) -> str:
    notes = r"\s*\b(_Nonnull|_Nullable|__unsafe_unretained|__kindof|NS_RETURNS_INNER_POINTER)\b"
    return re.sub(notes, "", kind).strip()


def declaration(owner: str, node: Node) -> Declaration | None:
    inner = node.get("inner", [])
    if any(child["kind"] == "UnavailableAttr" for child in inner):
        return None
    parameters = tuple(
        Parameter(plain(child["type"]["qualType"]), child.get("name", ""))
        for child in inner
        if child["kind"] == "ParmVarDecl"
    )
    result = (
        node["returnType" if owner else "type"]["qualType"].partition("(")[0].strip()
    )
    of_instance, variadic = node.get("instance", True), node.get("variadic", False)
    return Declaration(owner, node["name"], result, parameters, of_instance, variadic)


def read(compiler: str, flags: Sequence[str], source: str) -> str:
    command = (compiler, *flags, "-xobjective-c", "-")
    return subprocess.run(
        command, input=source, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def mentioned(compiler: str, flags: Sequence[str], source: str) -> set[str]:
    """Every word of the headers. This works for GNUstep's too, on which clang's JSON dump crashes."""
    return set(re.findall(r"\w+", read(compiler, (*flags, "-E"), source)))


def declared(compiler: str, flags: Sequence[str], source: str) -> Iterator[Declaration]:
    dump = read(
        compiler, (*flags, "-fsyntax-only", "-Xclang", "-ast-dump=json"), source
    )
    for node in json.loads(dump)["inner"]:
        if node["kind"] == "FunctionDecl":
            found = [declaration("", node)]
        elif node["kind"] == "ObjCProtocolDecl" and node["name"] != "NSObject":
            continue
        else:
            owner = node.get("interface", node).get("name", "")
            methods = [
                child
                for child in node.get("inner", [])
                if child["kind"] == "ObjCMethodDecl"
            ]
            found = [declaration(owner, method) for method in methods]
        yield from filter(None, found)
