"""Answers plybench's requests, a line of JSON each way. It runs under Python 2.7 and 3."""

import gc
import json
import linecache
import os
import random
import signal
import sys
import threading
import timeit

import plybench_players as players
from plybench_count import Counter, Processes
from plybench_files import is_own
from plybench_load import Loader, is_ours, unwind
from plybench_reach import Tracer
from plybench_sample import Sampler

MYPY = False
if MYPY:
    import types  # noqa: F401
    from typing import Any, Dict, List, Optional, Tuple  # noqa: F401

interrupt_main = (sys.modules.get("_thread") or sys.modules["thread"]).interrupt_main
clock = timeit.default_timer


class OutOfTime(BaseException):
    pass


def native(text):
    # type: (Any) -> str
    """Python 2 reads JSON as unicode, where its programs expect str."""
    return text if isinstance(text, str) else text.encode("utf-8")


def readable(text):
    # type: (Any) -> Any
    return text.decode("utf-8", "replace") if isinstance(text, bytes) else text


def line_at(path, number):
    # type: (str, int) -> Dict[str, Any]
    return {"file": readable(os.path.basename(path)), "line": number, "text": readable(linecache.getline(path, number).strip())[:200]}


def describe_error(folders):
    # type: (List[str]) -> Dict[str, Any]
    """Describes the exception being handled, with the user's own lines, the innermost last."""
    kind, error, trace = sys.exc_info()
    lines = []
    while trace is not None:
        code = trace.tb_frame.f_code
        if not is_ours(code) and os.path.dirname(code.co_filename) in folders:
            lines.append(line_at(code.co_filename, trace.tb_lineno or code.co_firstlineno))  # a jump may have no line
        trace = trace.tb_next
    message = readable(str(error))
    if isinstance(error, SyntaxError) and error.filename:
        lines, message = [line_at(error.filename, error.lineno or 0)], error.msg
    return {"kind": kind.__name__ if kind else "", "message": message[:500], "lines": lines[-40:]}


class Bridge(object):
    def __init__(self, path, folders):
        # type: (str, List[str]) -> None
        self.loader, self.counter, self.processes = Loader(path, folders), Counter(), Processes()
        self.players = {}  # type: Dict[Tuple[str, str, int, int], Any]
        self.used, self.searching = False, False
        signal.signal(signal.SIGINT, self.on_time_up)

    def on_time_up(self, number, frame):
        # type: (int, Optional[types.FrameType]) -> None
        if self.searching:
            self.searching = False
            unwind(OutOfTime())

    def load(self):
        # type: () -> None
        self.players, self.used = {}, True
        self.module = self.loader.load()
        self.counter.wrap_all(self.loader.modules + [sys.modules[name] for name in self.loader.imported])
        self.used = False

    def describe(self):
        # type: () -> Dict[str, Any]
        return {
            "classes": players.describe(self.module),
            "files": [readable(path) for path in self.loader.files()],
            "import_path": [readable(os.path.abspath(folder)) for folder in map(str, sys.path) if is_own(folder)],
            "python2": self.loader.needs_python2(),
        }

    def start_game(self, request):
        # type: (Dict[str, Any]) -> None
        if self.used:
            self.load()
            gc.collect()  # or the search would pay for clearing up the last
        random.seed(request["seed"])

    def player_for(self, request):
        # type: (Dict[str, Any]) -> Any
        key = (native(request["class"]), native(request["side"]), len(request["board"]), request["depth"])
        self.used = True
        if key not in self.players:
            self.players[key] = players.make(getattr(self.module, key[0]), key[2], key[3], key[1])
        return self.players[key]

    def get_move(self, player, board, limit):
        # type: (Any, List[List[str]], float) -> Tuple[Any, float]
        timer = threading.Timer(limit, interrupt_main)
        if limit:
            timer.start()
        try:
            self.counter.reset()
            self.processes.reset()
            self.searching = True
            start = clock()
            move = player.getMove(board)
            return move, clock() - start
        finally:
            self.searching = False
            sys.settrace(None)
            sys.setprofile(None)
            timer.cancel()

    def search(self, request):
        # type: (Dict[str, Any]) -> Dict[str, Any]
        player, board = self.player_for(request), [list(native(row)) for row in request["board"]]
        tracer = Tracer(board, request["depth"], self.counter) if request.get("trace") else None
        self.counter.watcher = tracer.made if tracer else None
        sys.setprofile(tracer.look_for_unseen if tracer else None)
        move, seconds = self.get_move(player, board, request["limit"])
        if tracer and self.processes.at_work:
            tracer.unseen = True
        cells = players.cells_of(move)
        return {"cells": cells, "returned": readable(repr(move))[:100], "seconds": seconds, "reach": tracer.reach() if tracer else None}

    def serve(self, request, send):
        # type: (Dict[str, Any], Any) -> Dict[str, Any]
        if "board" not in request:
            self.load()
            return self.describe()
        if not request.get("continues"):
            self.start_game(request)
        if request.get("begin"):  # of a refereed game, in which what is printed is kept and counted
            os.dup2(2, 1)
            self.player_for(request)
            return {}
        sampler = Sampler(self.loader.modules, lambda: self.searching) if request.get("profile") else None
        try:
            return self.search(request)
        finally:
            for stack in sampler.stop() if sampler else []:
                send({"stack": stack})


def main():
    # type: () -> None
    # The user's code gets neither of the streams that plybench talks on.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    def send(reply):
        # type: (Dict[str, Any]) -> None
        replies.write(b"\n" + json.dumps(reply).encode("ascii") + b"\n")
        replies.flush()

    send({"last": True, "python": sys.executable, "major": sys.version_info[0]})
    bridge = None
    for line in iter(requests.readline, b""):
        request = json.loads(line.decode("utf-8"))
        if bridge is None:
            path = native(request["path"])
            folders = [os.path.dirname(path), os.getcwd()] + [os.path.abspath(p) for p in os.environ.get("PYTHONPATH", "").split(os.pathsep) if p]
            sys.path[:0], sys.argv = folders, [path]
            os.chdir(folders[0])  # where its own data files are
            bridge = Bridge(path, folders)
        try:
            reply = bridge.serve(request, send)
        except BaseException as error:
            sys.settrace(None)
            reply = {"error": describe_error(bridge.loader.folders), "out_of_time": isinstance(error, OutOfTime)}
        reply.update(last=True, abandoned=[readable(place) for place in bridge.loader.abandoned[:5]])
        reply.update(boards=bridge.counter.boards(), delegated=bridge.processes.at_work)
        send(reply)
    os._exit(0)  # whatever threads the user's code has left running
