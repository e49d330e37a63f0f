"""Describes what the user's code has raised."""

import linecache
import os
import sys

MYPY = False
if MYPY:
    from typing import Any, Container, Dict  # noqa: F401


def readable(text):
    # type: (Any) -> Any
    return text.decode("utf-8", "replace") if isinstance(text, bytes) else text


def line_at(path, number):
    # type: (str, int) -> Dict[str, Any]
    return {"file": readable(os.path.basename(path)), "line": number, "text": readable(linecache.getline(path, number).strip())[:200]}


def describe_error(files):
    # type: (Container[str]) -> Dict[str, Any]
    """Describes the exception being handled, with its lines in the user's files, the innermost last."""
    kind, error, trace = sys.exc_info()
    lines = []
    while trace is not None:
        code = trace.tb_frame.f_code
        if code.co_filename in files:
            lines.append(line_at(code.co_filename, trace.tb_lineno or code.co_firstlineno))  # a jump may have no line
        trace = trace.tb_next
    message = readable(str(error))
    if isinstance(error, SyntaxError) and error.filename:
        lines, message = [line_at(error.filename, error.lineno or 0)], error.msg
    return {"kind": kind.__name__ if kind else "", "message": message[: 500 if lines else 2000], "lines": lines[-40:]}
