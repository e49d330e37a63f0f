"""Gets out of the user's code, whatever it catches."""

import sys

MYPY = False
if MYPY:
    import types  # noqa: F401
    from typing import Any, NoReturn, Optional  # noqa: F401


class Abandoned(BaseException):
    """Ends a statement or a search. It is no Exception, so that the usual handlers let it pass."""


class OutOfTime(BaseException):
    pass


def is_ours(code):
    # type: (types.CodeType) -> bool
    return code.co_filename.startswith("<plybench_")


def unwind(error):
    # type: (BaseException) -> NoReturn
    """Raises error, and raises it again from within a bare "except:" that catches it."""

    def again(frame, event, argument):
        # type: (types.FrameType, str, Any) -> Any
        if event == "line":
            raise error
        return again

    frame = sys._getframe()  # type: Optional[types.FrameType]
    while frame is not None and frame.f_code is not contained.__code__:
        if not is_ours(frame.f_code):
            frame.f_trace = again
        frame = frame.f_back
    sys.settrace(lambda frame, event, argument: None)
    raise error


def abandon(*arguments):
    # type: (Any) -> NoReturn
    unwind(Abandoned())


def contained(code, namespace):
    # type: (types.CodeType, Any) -> None
    """Runs a statement. An unwinding ends here, and leaves alone the file that is importing this one."""
    try:
        eval(code, namespace)
    finally:
        sys.settrace(None)
