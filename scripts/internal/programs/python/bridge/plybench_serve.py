"""Answers plybench's requests, a line of JSON each way. It runs under Python 2.7 and 3."""

import collections  # noqa: F401 (for the modules that are imported later, when the user's folder could hide it)
import gc
import json
import os
import random
import signal
import site
import sys
import threading
import time

from plybench_call import expressions
from plybench_choose import choose, describe_all, searches_in
from plybench_errors import describe_error, readable
from plybench_files import is_own
from plybench_load import Loader, package_of
from plybench_plan import Plan, Unseen
from plybench_processes import Processes
from plybench_sample import Sampler
from plybench_search import Turn
from plybench_tally import Tally, clock, rules_for
from plybench_unwind import Abandoned, OutOfTime, unwind

MYPY = False
if MYPY:
    import types  # noqa: F401
    from typing import Any, Callable, Dict, List, Optional, Tuple  # noqa: F401

    from plybench_record import Recorder  # noqa: F401
    from plybench_rewrite import Watcher  # noqa: F401
    from plybench_search import Search  # noqa: F401

    Message = Dict[str, Any]

interrupt_main = (sys.modules.get("_thread") or sys.modules["thread"]).interrupt_main
ELSEWHERE = "it searches with other processes, which cannot be watched"
# Where this Python is installed, and any packages that its user has added.
PREFIXES = [getattr(sys, name, sys.prefix) for name in ("prefix", "exec_prefix", "base_prefix", "real_prefix")]
USER_SITE = [site.USER_BASE, site.USER_SITE] if getattr(site, "ENABLE_USER_SITE", False) else None
# A recording is limited by its work, so that a busy machine changes nothing, and only failing that by the clock.
MOST_WORK, LONGEST_RECORDING = 2.0, 30.0


def native(text):
    # type: (Any) -> str
    """Python 2 reads JSON as unicode, where its programs expect str."""
    return text if isinstance(text, str) else text.encode("utf-8")


def turn_of(given, depth):
    # type: (Message, int) -> Turn
    return Turn([native(row) for row in given["rows"] or []], native(given["side"]), given["moves"], (given["width"], given["height"]), depth)


class Game(object):
    """One import of the user's files, in which players keep what they learn."""

    def __init__(self, loader, calls, watcher, seed):
        # type: (Loader, List[str], Optional[Watcher], int) -> None
        seed_all(seed)
        loader.load(watcher)
        self.watcher, self.modules = watcher, loader.modules
        self.searches = expressions(loader, calls) or searches_in(loader)
        self.is_fresh = True

    def search(self, name):
        # type: (str) -> Search
        self.is_fresh = False
        return next(search for search in self.searches if search.name == name)


def seed_all(seed):
    # type: (int) -> None
    random.seed(seed)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(seed % 2**32)


def interrupt_after_work(over):
    # type: (threading.Event) -> None
    begun = sum(os.times()[:2])
    while not over.wait(0.1):
        if sum(os.times()[:2]) - begun > MOST_WORK:
            interrupt_main()


class Bridge(object):
    """Has a method for each kind of request."""

    def __init__(self, request, send):
        # type: (Message, Callable[[Message], None]) -> None
        path, self.calls = native(request["path"]), [native(call) for call in request.get("calls", [])]
        folders = [os.path.dirname(path), os.getcwd()] + [os.path.abspath(p) for p in os.environ.get("PYTHONPATH", "").split(os.pathsep) if p]
        sys.path[:0], sys.argv = folders, [path]
        if package_of(path)[0]:
            sys.path.append(package_of(path)[1])
        os.chdir(folders[0])  # where its own data files are
        self.processes, self.loader, self.send = Processes(), Loader(path, folders), send
        self.searching = False
        # notes go with the reply, whether or not the request fails.
        self.notes = {}  # type: Message
        signal.signal(signal.SIGINT, self.on_time_up)

    def on_time_up(self, number, frame):
        # type: (int, Optional[types.FrameType]) -> None
        if self.searching:
            self.searching = False
            unwind(OutOfTime())

    def load(self, request):
        # type: (Message) -> Message
        self.game = Game(self.loader, self.calls, None, 0)
        return {"python2": self.loader.needs_python2()}

    def describe(self, request):
        # type: (Message) -> Message
        self.game.is_fresh = False
        chosen, others = (self.game.searches, []) if self.calls else choose(self.loader, native(request.get("search", "")), native(request["path"]))
        form = {"game": chosen[0].game}  # type: Message
        for search in chosen if self.calls else chosen[:1]:
            form.update(item for item in search.traits().items() if item[1])
        return {
            "form": form,
            "searches": describe_all(self.loader, chosen),
            "passed_over": [search.name for search in others],
            "files": [readable(path) for path in self.loader.files()],
            "import_path": [readable(os.path.abspath(folder)) for folder in map(str, sys.path) if is_own(folder)],
        }

    def new_game(self, request):
        # type: (Message) -> Game
        plan = native(request.get("plan", ""))
        if not request.get("aside"):
            if self.game.is_fresh and not plan and not request["seed"]:
                return self.game
            self.game.searches, self.game.modules, self.game.is_fresh = [], [], False
        self.loader.forget()
        gc.collect()  # or the search would be charged with the memory of the last, and with clearing it up
        return Game(self.loader, self.calls, Tally(Plan.read(plan), plan) if plan else None, request["seed"])

    def begin(self, request):
        # type: (Message) -> Message
        """Begins a refereed game, in which what is printed is kept and counted."""
        self.game = self.new_game(request)
        seed_all(request["seed"])
        os.dup2(2, 1)
        self.game.search(request["search"]).prepare(turn_of(request["turns"][0], request["depth"]))
        return {}

    def search(self, request):
        # type: (Message) -> Message
        """Searches in a new game unless it continues one. A search that is aside leaves the game in hand as it is."""
        game = self.game
        if not request.get("continues"):
            game = self.new_game(request)
            self.game = self.game if request.get("aside") else game
            seed_all(request["seed"])
        search, turn = game.search(request["search"]), turn_of(request["turns"][0], request["depth"])
        call, tally = search.prepare(turn), game.watcher if isinstance(game.watcher, Tally) else None
        sampler = Sampler(game.modules, lambda: self.searching) if request.get("profile") else None
        if tally:
            tally.start(rules_for(request["game"], search.stones, turn))
        try:
            returned, seconds = self.time_call(call, request["limit"])
        finally:
            for stack in sampler.stop() if sampler else []:
                self.send({"stack": stack})
            if tally:
                tally.unseen = ELSEWHERE if self.processes.at_work else tally.unseen
                self.notes["counts"] = tally.counts()
        move = search.move_of(returned, turn)
        # A bare number could be read as a column that it did not mean.
        written = ("the number %r" if isinstance(returned, (int, float)) else "%r") % (returned,) if move is None else ""
        return {"move": readable(move or written[:100]), "seconds": seconds}

    def scout(self, request):
        # type: (Message) -> Message
        """Makes the plan for counting a search. The process is fit for nothing else afterwards."""
        from plybench_scout import Scout

        def play(recorder):
            # type: (Recorder) -> None
            over = threading.Event()
            try:
                call = Game(self.loader, self.calls, recorder, 0).search(request["search"]).prepare(recorder.turn)
                seed_all(0)
                threading.Thread(target=interrupt_after_work, args=(over,)).start()
                recorder.start()
                self.time_call(call, LONGEST_RECORDING)
            except OutOfTime:
                raise Unseen(ELSEWHERE if self.processes.at_work else "a short search of it took too long to watch")  # noqa: B904
            except (Exception, Abandoned, SystemExit):  # the calls up to then are still evidence
                pass
            finally:
                over.set()
            if self.processes.at_work:
                raise Unseen(ELSEWHERE)

        takes_depth = self.game.search(request["search"]).takes_depth
        vars(time)["sleep"] = lambda seconds: None
        sys.setrecursionlimit(3 * sys.getrecursionlimit() // 2)
        try:
            return {"plan": Scout(play, [turn_of(turn, 0) for turn in request["turns"]], takes_depth, self.loader.sources).plan().write()}
        except Unseen as why:
            return {"unseen": str(why)}

    def time_call(self, call, limit):
        # type: (Callable[[], Any], float) -> Tuple[Any, float]
        timer = threading.Timer(limit, interrupt_main)
        if limit:
            timer.start()
        try:
            self.processes.reset()
            self.searching = True
            start = clock()
            returned = call()
            return returned, clock() - start
        finally:
            self.searching = False
            sys.settrace(None)
            timer.cancel()


def main():
    # type: () -> None
    # The user's code gets neither of the streams that plybench talks on.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    def send(reply):
        # type: (Message) -> None
        replies.write(b"\n" + json.dumps(reply).encode("ascii") + b"\n")
        replies.flush()

    send({"last": True, "python": sys.executable, "major": sys.version_info[0], "prefixes": PREFIXES, "user_site": USER_SITE})
    if sys.version_info >= (3, 7):
        gc.freeze()  # so that the collection before each search need not go through the bridge's own objects
    bridge = None
    for line in iter(requests.readline, b""):
        request = json.loads(line.decode("utf-8"))
        bridge = bridge or Bridge(request, send)
        try:
            reply = getattr(bridge, request["do"])(request)
        except BaseException as error:
            reply = {"error": describe_error(bridge.loader.sources), "out_of_time": isinstance(error, OutOfTime)}
        sys.settrace(None)
        send(dict(reply, last=True, abandoned=[readable(place) for place in bridge.loader.abandoned[:5]], **bridge.notes))
        bridge.notes = {}
    os._exit(0)  # whatever threads the user's code has left running
