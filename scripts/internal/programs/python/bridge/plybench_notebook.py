"""Reads a Jupyter notebook as one file of Python."""

import ast
import json
import linecache
import re

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

# A line for IPython or the shell, and the magics after which the rest of a cell is still Python.
MAGIC = re.compile(r"^([ \t]*)(?:\w+ *= *)?[%!].*")
PYTHON_CELL = re.compile(r"\s*(?!\s|%%)|\s*%%(time|capture|prun|writefile|file)")
DEFINITION = re.compile(r"^(class|def) ", re.MULTILINE)


def is_notebook(path):
    # type: (str) -> bool
    return path.lower().endswith(".ipynb")


def without_magics(cell):
    # type: (Any) -> Any
    """Returns a cell as Python. One that is not keeps no other from running, unless it defines something."""
    lines = cell.split("\n")
    while True:
        try:
            ast.parse("\n".join(lines))
            return "\n".join(lines)
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
        if not MAGIC.match(lines[at]):
            return "\n".join(lines) if DEFINITION.search(cell) else ""
        lines[at] = MAGIC.sub(r"\1pass", lines[at])


def code_of(path, content):
    # type: (str, bytes) -> bytes
    """Joins the cells of code."""
    try:
        cells = ["".join(cell["source"]) for cell in json.loads(content.decode("utf-8-sig"))["cells"] if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError):
        raise ValueError("it is not a notebook in Jupyter's format 4")  # noqa: B904
    text = u"".join(without_magics(cell) + "\n" for cell in cells if PYTHON_CELL.match(cell))
    linecache.cache[path] = (len(text), None, text.splitlines(True), path)  # for an error to quote
    return text.encode("utf-8")
