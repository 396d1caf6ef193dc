"""What the worker loads: the interpreter, its library, our Python, and later the kernel."""

import io
import json
import re
import tempfile
import zipfile
from pathlib import Path

import jinja2
import markupsafe

from allfours.present.shared.templating import COMPILED, templates
from allfours.site import pyodide
from allfours.site.pyodide import Tree

PACKAGE = Path(__file__).parents[1]

_SERVERS_PAGES = ("accounts/", "lobby/", "ratings/", "tournaments/")
"""The features of `present` that need other people."""
# All the rest of the package goes into the app, so a new part of it needs no mention here.
_LEFT_OUT = re.compile(
    r"""
      __main__\.py | (arena | cli | envs | learn | measure | server | site)/
    | kernel/(?!__init__\.py)  # It has a bundle of its own.
    | bots/(book | book_search | search_study)\.py  # These serve the arena.
    | club/tournament/ | present/tournaments/  # Tournaments need a server.
    | club/matchmaking\.py | present/lobby/  # So does the lobby.
    | club/ratings/ | present/ratings/  # And ratings, which are among people.
    | present/\w+/(css | images | js | templates)/  # These are served as files, and compiled.
    """,
    re.VERBOSE,
)
# The larger parts of the standard library that neither we, Jinja, NumPy nor Pyodide imports.
_UNUSED = re.compile(
    r"""(
      _pydatetime | _pydecimal | _pyio | _pyrepl | argparse | configparser | cProfile | dbm
    | doctest | ftplib | http | imaplib | mailbox | multiprocessing | optparse | pdb | pickletools
    | plistlib | poplib | profile | pstats | pydoc | pydoc_data | smtplib | socketserver | sqlite3
    | tarfile | tomllib | trace | unittest | urllib/request | wave | wsgiref | xml | xmlrpc
    | bdb | compileall | concurrent/(futures/process|interpreters) | modulefinder | symtable
    | zoneinfo | email/(?!__init__)\w+
    | encodings/(?!__init__|aliases|ascii|cp437|idna|latin_1|unicode_escape|utf_)\w+
    )[./]""",
    re.VERBOSE,
)


def read_tree(folder: Path, prefix: str = "") -> Tree:
    return {
        prefix + path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }


def _precompiled(tree: Tree) -> Tree:
    """Libraries lose their docstrings and assertions, but Pyodide reads its own as it starts."""
    whole = {name: data for name, data in tree.items() if re.match("allfours/|_?pyodide/", name)}
    rest = {name: data for name, data in tree.items() if name not in whole}
    return dict(
        sorted((pyodide.precompiled(whole) | pyodide.precompiled(rest, optimize=2)).items())
    )


def pack(tree: Tree) -> bytes:
    """Unlike a zip or tar file, this is unpacked without Python, and without copying."""
    compiled = _precompiled(tree)
    index = json.dumps([[name, len(data)] for name, data in compiled.items()])
    return b"".join([index.encode(), b"\n", *compiled.values()])


def keeps_from_library(path: str) -> bool:
    return not _UNUSED.match(path)


def standard_library() -> bytes:
    with zipfile.ZipFile(pyodide.installed() / "python_stdlib.zip") as whole:
        kept = {
            name: whole.read(name)
            for name in whole.namelist()
            if not name.endswith("/") and keeps_from_library(name)
        }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as trimmed:
        for name, data in _precompiled(kept).items():
            trimmed.writestr(zipfile.ZipInfo(name), data)
    return packed.getvalue()


def app_tree() -> Tree:
    """All that a game against the lower levels needs."""
    ours = read_tree(PACKAGE).items()
    tree = {f"allfours/{name}": data for name, data in ours if not _LEFT_OUT.match(name)}
    for library in (jinja2, markupsafe):
        files = read_tree(Path(library.__path__[0]), f"{library.__name__}/")
        tree |= {name: data for name, data in files.items() if name.endswith(".py")}
    with tempfile.TemporaryDirectory() as folder:
        templates.compile_templates(
            folder,
            filter_func=lambda name: not name.startswith(_SERVERS_PAGES),
            zip=None,
            ignore_errors=False,
        )
        return tree | read_tree(Path(folder), f"allfours/present/shared/{COMPILED.name}/")


def kernel_tree() -> Tree:
    """NumPy and the compiled kernel, for the higher levels and the coach."""
    from allfours.kernel.wasm.bundle import build

    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder))
        return read_tree(Path(folder))
