"""Finds the searches of every form in a file, and chooses those that the user means."""

import importlib
import os

from plybench_import import SOURCES
from plybench_search import PRUNING_NAME, Misuse
from plybench_source import is_named_as_search, recursive
from plybench_suggest import no_form_fits

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, List, Tuple  # noqa: F401

    from plybench_load import Loader  # noqa: F401
    from plybench_search import Search  # noqa: F401

FORMS = [importlib.import_module(name) for name in sorted(SOURCES) if name.startswith("plybench_form_")]


def searches_in(loader):
    # type: (Loader) -> List[Search]
    """Lists them in the order of the file."""
    found = [search for form in FORMS for search in form.find(loader)]
    return sorted(found, key=lambda search: (getattr(getattr(search.entry, "__code__", None), "co_firstlineno", 0), search.name))


def choose(loader, name, shown):
    # type: (Loader, str, str) -> Tuple[List[Search], List[Search]]
    """Returns the named search, or else the file's own, and also those that were passed over. shown names the file in an error."""
    every = searches_in(loader)
    able = [search for search in every if not search.is_idle()]
    names = ", ".join(search.name for search in able)
    if name:
        chosen = [search for search in every if search.name == name][:1]
        if not chosen and able and name not in vars(loader.modules[0]):
            raise Misuse('%s has no player "%s": choose from %s' % (shown, name, names))
        if not chosen:
            raise Misuse(no_form_fits(loader, shown, name))
        return chosen, []
    own = [search for search in able if search.is_own and search.is_plain]
    templates = [search for search in every if search.is_own and search.is_template()]
    chosen = likeliest(loader, own)
    if templates and not any(search.takes_depth or recurs(loader, search) for search in chosen):
        chosen = templates[:1]  # the others are only its opponents
    if chosen:
        return chosen, [search for search in own if search not in chosen]
    idle = [search for search in every if search.is_own and search.is_class and search.is_idle()]
    if idle and not able:
        raise Misuse("%s has no player of its own but %s, which reads the keyboard or chooses no move; name a class after a colon" % (shown, idle[0].name))
    if any(search.is_class for search in able) and not own and not has_search(loader):
        raise Misuse("%s defines no player of its own; to take one that it imports, name it after a colon: %s" % (shown, names))
    raise Misuse(("to take any of %s, name it after a colon; otherwise " % names if able else "") + no_form_fits(loader, shown, ""))


def likeliest(loader, searches):
    # type: (Loader, List[Search]) -> List[Search]
    """Prefers those that search to a depth. It returns none if the file's search is in none of them, as then they are only its opponents."""
    preferences = [
        lambda search: search.takes_depth or recurs(loader, search),
        lambda search: search.is_class,
        lambda search: search.takes_depth,
    ]  # type: List[Callable[[Search], bool]]
    if has_search(loader) and not any(map(preferences[0], searches)):
        return []
    for preferred in preferences:
        searches = [search for search in searches if preferred(search)] or searches
    return [search for search in searches if type(search) is type(searches[0])]


def recurs(loader, search):
    # type: (Loader, Search) -> bool
    recurring = set((function.path, function.name) for function in recursive(loader.functions()))
    return any((os.path.abspath(function.__code__.co_filename), function.__name__) in recurring for function in search.functions())


def describe_all(loader, searches):
    # type: (Loader, List[Search]) -> List[Dict[str, Any]]
    """Where one is called alpha-beta, another may pass alpha and beta only because they share a method."""
    named = [search for search in searches if PRUNING_NAME.search(search.name)]
    return [dict(search.describe(), recurs=recurs(loader, search), **({"prunes": search in named} if named else {})) for search in searches]


def has_search(loader):
    # type: (Loader) -> bool
    own = loader.sources[loader.path].functions
    return any(is_named_as_search(function.name, function.parameters) or "depth" in function.parameters for function in recursive(own))
