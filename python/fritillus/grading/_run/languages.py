"""How each language but Python is built and started."""

from __future__ import annotations

import functools
import itertools
import os
import re
import shutil
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from .code import Sources
from .java import read_java, top_level_types, without_comments, without_idle_imports
from .java_archives import archives_for
from .launcher import HOST
from .sandbox import BuildFolder
from .versions import newest_javac

_EXECUTABLE = "program.exe" if os.name == "nt" else "program"
# These start a JVM sooner, and keep it from sizing itself by the whole machine.
_JVM = ("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData")
# The JVM's own warnings would otherwise be printed among the answers.
_QUIET = ("-XX:+IgnoreUnrecognizedVMOptions", "-Xlog:disable", "-XX:+DisplayVMOutputToStderr")
# On Windows the JVM would take these from the teacher's settings, and might print 0,5 for a half.
_AS_ON_LINUX = (
    *(f"-D{stream}.encoding=UTF-8" for stream in ("file", "stdout", "stderr")),
    *("-Duser.language=en", "-Duser.country=US"),
)
_EMPTY_JAVA = "class A { public static void main(String[] words) {} }"
_STACK_BYTES = 8 * 2**20
_INCLUDE = PurePosixPath("fritillus-include")
# Visual Studio, Turbo C and tutorials put these in programs that need next to nothing of them.
_WINDOWS_HEADERS = {
    **dict.fromkeys(("stdafx.h", "pch.h"), "#include <stdio.h>\n#include <tchar.h>\n"),
    "Windows.h": '#include "windows.h"\n',
    **dict.fromkeys(("dos.h", "process.h"), "#include <stdlib.h>\n#define delay(...) ((void)0)\n"),
    "iostream.h": "#include <iostream>\nusing namespace std;\n",
    "conio.h": "#pragma once\nstatic int getch(void) { return 13; }\n"
    + "".join(f"#define {name} getch\n" for name in ("_getch", "getche", "_getche"))
    + "".join(f"#define {name}(...) ((void)0)\n" for name in ("clrscr", "gotoxy", "textcolor")),
}
_VISUAL_C = re.compile(r"(?:scanf|printf|gets|open|strcpy|strcat|strtok)_s\b|\b(?:__int64|_str)")
_OLD_C = re.compile(r"(?:\bgets|__m..|[il]toa(?:_s)?|str(?:rev|lwr|upr|icmp|cmpi)) ?\(")
# What Console.java stands in for.
_AT_A_CONSOLE = {
    r"\bSystem\.console\(\)": "fritillus.Console.ONLY",
    r"\bjava\.io\.Console\b": "fritillus.Console",
    r"\b(?:javax\.swing\.)?JOptionPane(?=\.\w)": "fritillus.Console",
}
_USUAL_MAIN = re.compile(r"\bstatic[\w\s]+main\s*\([^)]*String")
_ES_MODULE = re.compile(r"^(?:import[\s{*]|export\s|(?:for |\w+ \w+ = )?await\s)", re.MULTILINE)
# The packages with which tutorials read a line. prompts.js has the function.
_NODE_PACKAGES = {
    "prompt-sync": "module.exports = () => globalThis.readline;",
    "readline-sync": "const read = (exports.question = exports.prompt = globalThis.readline);\n"
    "exports.questionInt = exports.questionFloat = () => Number(read());",
}
_VOID_MAIN = re.compile(r"\bvoid(\s+)main(?=\s*\(\s*(?:void\s*)?\)\s*\{)")


@dataclass(frozen=True)
class Recipe:
    """The files to write, commands to try until one compiles them, and how to run the result.

    `newer` gives the recipe for a newer compiler, if this machine has one.
    """

    files: dict[PurePosixPath, str]
    compile: list[list[str]]
    run: list[str]
    tools: list[Path]
    at_keyboard: list[str] = field(default_factory=list)
    control: list[str] = field(default_factory=list)
    newer: Callable[[], Recipe | None] = lambda: None


@dataclass(frozen=True)
class Language:
    """`trivial` is the name and text of a file that any sound compiler takes."""

    recipe: Callable[[Sources, BuildFolder, float], Recipe]
    trivial: tuple[str, str]
    spare_seconds: float = 0
    spare_mib: float = 0


def find_tool(purpose: str, *names: str, folders: Sequence[Path | None] = (None,)) -> Path:
    """The first of the programs that is installed. Having none is the teacher's error.

    `folders` are the places to look, in order, where None stands for the PATH.
    """
    for folder, name in itertools.product(folders, names):
        if found := shutil.which(name, path=folder):
            return Path(found).absolute()
    wanted = " or ".join(names)
    raise FileNotFoundError(f"cannot {purpose}: {wanted} is not on this machine's PATH")


def _paths(build: BuildFolder, names: list[PurePosixPath]) -> list[str]:
    return [build.inside(f"source/{name}") for name in names]


def _c_family(
    sources: Sources, build: BuildFolder, compiler: Path, kind: str, *years: int
) -> Recipe:
    included = set(re.findall(r'#\s*include\s*"(?:[^"\n]*/)?([^"/\n]+)"', sources.text))
    units = [sources.main, *(name for name in sources.helpers if name.name not in included)]
    program = build.inside(_EXECUTABLE)
    # Unoptimised, as students build: an optimiser turns an unused, missing `return` into a crash.
    rest = ["-O0", "-w", "-DONLINE_JUDGE", "-x", kind, *_paths(build, units), "-o", program, "-lm"]
    headers = {**_WINDOWS_HEADERS, "bits/stdc++.h": _host_file("stdc++.h")}
    headers |= {
        name: _host_file(name) for name in ("windows.h", "tchar.h", "visual_c.h", "old_c.h")
    }
    files = {**sources.files, **{_INCLUDE / name: text for name, text in headers.items()}}
    stand_ins, visual_c, old_c = _paths(
        build, [_INCLUDE / n for n in ("", "visual_c.h", "old_c.h")]
    )
    # C++ refuses `void main`. C gives it any exit status, but allows a prototype or a call.
    code = without_comments(files[sources.main])
    if _VOID_MAIN.search(code) and (kind == "c++" or len(re.findall(r"\bmain\b", code)) == 1):
        renamed = _VOID_MAIN.sub(r"void\1void_main", files[sources.main])
        files[sources.main] = renamed + "\n\nint main() { void_main(); }\n"
    if os.name == "nt" and not compiler.stem.startswith("clang"):
        rest.append(f"-Wl,--stack,{_STACK_BYTES}")  # As on Linux and macOS; MinGW gives 2 MiB.
        years = tuple(y for y in years if _has_standard(compiler, kind, y)) or (11,)
    plain = [[str(compiler), _standard(kind, year), *rest] for year in years]
    commands = [[*command, "-idirafter", stand_ins] for command in plain]
    # A compiler's own headers come first, but MinGW has a conio.h that lacks Turbo C's functions.
    lenient = [*plain[0], "-I" if os.name == "nt" else "-idirafter", stand_ins]
    lenient += ["-include", visual_c]
    commands.insert(0 if _VISUAL_C.search(sources.text) else len(commands), lenient)
    commands += [[*lenient, "-include", old_c]] * bool(_OLD_C.search(sources.text))
    return Recipe(files, commands, [program], [compiler])


@functools.cache
def _host_file(name: str) -> str:
    return (HOST / name).read_text("utf-8")


def _standard(kind: str, year: int) -> str:
    return f"-std=gnu{kind[1:]}{year}"


@functools.cache
def _has_standard(compiler: Path, kind: str, year: int) -> bool:
    """The GCC of Dev-C++ and of MinGW.org, which many schools have, is ten years old."""
    command = [str(compiler), _standard(kind, year), "-E", "-x", kind, "-"]
    asked = subprocess.run(command, input=b"", capture_output=True, check=False)
    return _standard(kind, year).encode() not in asked.stderr


def _c(sources: Sources, build: BuildFolder, memory_mib: float) -> Recipe:
    compiler = find_tool("compile C", "gcc", "cc", "clang")
    return _c_family(sources, build, compiler, "c", 17)


def _cpp(sources: Sources, build: BuildFolder, memory_mib: float) -> Recipe:
    compiler = find_tool("compile C++", "g++", "c++", "clang++")
    # Each standard refuses some code of the last: `cin >> pointer`, or a global named `size`.
    latest = [23] if re.search(r"contains ?\(|ranges::|<print>", sources.text) else []
    return _c_family(sources, build, compiler, "c++", 20, 17, 14, *latest)


def _rust(sources: Sources, build: BuildFolder, memory_mib: float) -> Recipe:
    rustc = _real_rustc(find_tool("compile Rust", "rustc"))
    program = build.inside(_EXECUTABLE)
    command = [str(rustc), "--edition=2021", "--crate-name=program", "-Copt-level=1", "-Awarnings"]
    command += [*_paths(build, [sources.main]), "-o", program]
    return Recipe(sources.files, [command], [program], [rustc])


@functools.cache
def _real_rustc(found: Path) -> Path:
    """The compiler behind rustup's proxy, which can't work without the teacher's home."""
    asked = subprocess.run([found, "--print=sysroot"], capture_output=True, text=True, check=False)
    if asked.returncode != 0:
        raise OSError(f"cannot compile Rust: {asked.stderr.strip()}")
    real = Path(asked.stdout.strip(), "bin", found.name)
    return real if real.exists() else found


def _java(sources: Sources, build: BuildFolder, memory_mib: float) -> Recipe:
    homes = [Path(home, "bin")] if (home := os.environ.get("JAVA_HOME")) else []
    javac = find_tool("compile Java", "javac", folders=[None, *homes]).resolve()
    return _java_with(javac, sources, build, memory_mib)


def _java_with(javac: Path, sources: Sources, build: BuildFolder, memory_mib: float) -> Recipe:
    def newer() -> Recipe | None:
        newest = newest_javac(javac)
        return None if newest == javac else _java_with(newest, sources, build, memory_mib)

    # The java on the PATH may be older than this compiler's classes.
    java = find_tool("run Java", "java", folders=[javac.parent, None])
    files: dict[PurePosixPath, str] = {}
    for name in (sources.main, *sources.helpers):
        text = sources.files[name]
        for pattern, stand_in in _AT_A_CONSOLE.items():
            text = re.sub(pattern, stand_in, text)
        if "Console.ONLY" in text and "Console" not in top_level_types(text):
            text = text.replace("import java.io.*;", "import java.io.*; import fritillus.Console;")
        text = without_idle_imports(text)
        # A file with no class around its code gives one its own name.
        stem = read_java(text, "").public_class or re.sub(r"\W|^(?=\d)", "_", name.stem)
        files.setdefault(name.with_name(f"{stem}.java"), text)
    first, text = next(iter(files.items()))
    main = read_java(text, first.stem).main_class or first.stem
    has_console = any("fritillus.Console" in each for each in files.values())
    for helper in ("Keyboard.java", "Console.java")[: 1 + has_console]:
        files[PurePosixPath("fritillus", helper)] = _host_file(helper)
    classes = build.inside("classes")
    compiling = [*_JVM, *_QUIET, *_AS_ON_LINUX]
    # Most runs are over before compiling their methods would pay.
    running = [*compiling, "-XX:CompileThresholdScaling=10"]
    if archives := archives_for(javac, java):
        compiling.append(f"-XX:SharedArchiveFile={archives.compiler}")
        running.append(f"-XX:SharedArchiveFile={archives.program}")
    command = [str(javac), *(f"-J{flag}" for flag in compiling), "-encoding", "UTF-8", "-nowarn"]
    # Joining strings the older way saves each run the cost of linking the newer.
    command += [
        "-XDstringConcat=inline",
        "-proc:none",
        "-d",
        classes,
        *_paths(build, list(files)),
    ]
    run = [str(java), *running, f"-Xmx{memory_mib:.0f}m", "-Xss64m"]
    run += ["-Duser.home=.", "-DONLINE_JUDGE=true", "-cp", classes]
    at_keyboard, control = [*run, "fritillus.Keyboard", main], [*run, "-version"]
    tools = [javac, java, *(archives or ())]
    # Our own launcher starts the newer kinds of `main` on any JDK.
    start = [*run, main] if _USUAL_MAIN.search(text) else at_keyboard
    return Recipe(files, [command], start, tools, at_keyboard, control, newer)


def _javascript(sources: Sources, build: BuildFolder, memory_mib: float) -> Recipe:
    node = find_tool("run JavaScript", "node", "nodejs")
    kind = "module" if _ES_MODULE.search(sources.files[sources.main]) else "commonjs"
    preloads = {PurePosixPath(f"fritillus-{n}.cjs"): f"{n}.js" for n in ("prompts", "keyboard")}
    files = {
        **sources.files,
        **{PurePosixPath("node_modules", n, "index.js"): t for n, t in _NODE_PACKAGES.items()},
        PurePosixPath("package.json"): f'{{"type": "{kind}"}}',
        **{path: _host_file(name) for path, name in preloads.items()},
    }
    main, prompts, keyboard = _paths(build, [sources.main, *preloads])
    start = [str(node), f"--max-old-space-size={memory_mib:.0f}", "--require", prompts]
    run, at_keyboard = [*start, main], [*start, "--require", keyboard, main]
    check, control = [str(node), "--check", main], [str(node), "-e", "0"]
    return Recipe(files, [check], run, [node], at_keyboard, control)


COMPILED = {
    "C": Language(_c, ("a.c", "#include <stdio.h>\nint main(void) { return 0; }")),
    "C++": Language(_cpp, ("a.cpp", "#include <cstdio>\nint main() {}")),
    "JavaScript": Language(_javascript, ("a.js", ""), spare_seconds=0.2, spare_mib=64),
    "Rust": Language(_rust, ("a.rs", "fn main() {}")),
    "Java": Language(_java, ("A.java", _EMPTY_JAVA), spare_seconds=1, spare_mib=256),
}


def trivial_program(language: str) -> Sources:
    """One that does nothing, to try a compiler on."""
    name, text = COMPILED[language].trivial
    return Sources(language, PurePosixPath(name), (), {PurePosixPath(name): text})
