"""Compiles and links benchmark programs, keeping whatever has not changed."""

import hashlib
import os
import subprocess
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from .contenders import MACHINE, Contender, digest, newest_clang

BENCHES = Path(__file__).resolve().parent.parent

# No fused arithmetic, so that every processor prints the same results.
FLAGS = ("-O2", "-g1", "-ffp-contract=off", f"-I{BENCHES}/harness", f"-I{BENCHES}/objc")


class BenchError(Exception):
    """Why one cell of the table has no figure."""

    def __init__(self, label: str, detail: str) -> None:
        super().__init__(detail)
        self.label = label


@dataclass(frozen=True)
class Program:
    """One source file built against one contender, with a C file of the harness."""

    contender: Contender
    source: Path
    flags: tuple[str, ...] = ()
    harness: str | None = None


LAUNCHER = Program(Contender(MACHINE, libs=("-static",)), BENCHES / "harness/launch.c")


class Builder:
    """A cache of objects and programs, each named by a hash of all that went into it."""

    def __init__(self, directory: Path, compiler: str | None) -> None:
        directory.mkdir(parents=True, exist_ok=True)
        self.directory = directory
        self.compiler = compiler or newest_clang() or "cc"
        self.built: dict[Program, Path | BenchError] = {}

    def build_all(self, programs: Iterable[Program]) -> None:
        distinct = list(dict.fromkeys([LAUNCHER, *programs]))
        for harness in {program.harness for program in distinct}:
            self._harness_objects(harness)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            self.built = dict(
                zip(distinct, pool.map(self._attempt, distinct), strict=True)
            )

    def path_of(self, program: Program) -> Path:
        outcome = self.built[program]
        if isinstance(outcome, BenchError):
            raise outcome
        return outcome

    def _attempt(self, program: Program) -> Path | BenchError:
        contender, source = program.contender, program.source
        name = f"{source.stem}-{contender.name}"
        libs = (
            *contender.libs,
            "-pthread",
            "-Wl,--push-state,--as-needed,-lm,--pop-state",
            *["-lstdc++"] * (source.suffix == ".cpp"),
        )
        try:
            flags = (*contender.cflags, *program.flags)
            main = self._compile(name, source, flags, contender.headers_digest)
            objects = (main, *self._harness_objects(program.harness))
            return self._make(
                name, "", (*map(str, objects), *libs), contender.library_digest
            )
        except BenchError as error:
            return error

    def _harness_objects(self, harness: str | None) -> list[Path]:
        return (
            [self._compile("harness", BENCHES / "harness" / harness, (), "")]
            if harness
            else []
        )

    def _compile(
        self, name: str, source: Path, flags: tuple[str, ...], headers: str
    ) -> Path:
        inputs = digest([source, *BENCHES.glob("*/*.h"), *BENCHES.glob("*/*.hpp")])
        return self._make(
            name, ".o", (*FLAGS, *flags, "-c", str(source)), inputs + headers
        )

    def _make(
        self, name: str, suffix: str, arguments: tuple[str, ...], inputs: str
    ) -> Path:
        command = (self.compiler, *arguments)
        key = hashlib.sha256(repr((command, inputs)).encode()).hexdigest()[:12]
        output = self.directory / f"{name}-{key}{suffix}"
        if not output.exists():
            done = subprocess.run(
                (*command, "-o", output), capture_output=True, text=True, check=False
            )
            if done.returncode != 0:
                lines = done.stderr.splitlines()
                errors = [
                    line for line in lines if "error:" in line or "undefined" in line
                ]
                raise BenchError("no build", "; ".join((errors or lines)[:3]))
        return output
