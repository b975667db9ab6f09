"""The decorator that keeps an experiment's result, and says on the page where it came from.

The runner chooses what happens, through CATAN_EXPERIMENTS:

- unset: use a long run, or else the reader's cache, or else compute;
- "publish": the same, but a page does not depend on what this computer has in its cache;
- "fresh": compute;
- "check": as "publish", but repeat each long run's small run first, for `make test`;
- "renew": confirm or make each long run, for `make experiments`. Nothing else writes one.
"""

import inspect
import os
from collections import Counter
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from catan_kit import digest
from catan_kit.essay import _study
from catan_kit.essay._output import display
from catan_kit.essay.tables import plain
from catan_kit.essay.words import plural
from catan_kit.experiments import cache, long_runs
from catan_kit.experiments.calls import Call, Record
from catan_kit.experiments.storing import Result

Arguments = ParamSpec("Arguments")
Table = TypeVar("Table")

_LIBRARY_AS_LOADED = digest.library()
_calls: Counter[str] = Counter()  # so far, of each experiment that has a long run


def experiment(
    function: Callable[..., Any] | None = None,
    *,
    long: Mapping[str, Any] | None = None,
    small: Mapping[str, Any] | None = None,
) -> Any:
    """Keep the table that a function returns, for the same arguments, input files and code.

    The function takes all that it depends on as arguments. `long` gives those that differ in the
    long run that ships with an essay, and `small` those of the run by which that is confirmed.
    The table's `attrs` hold the numbers and text that it was computed with, such as `games`.
    """
    if function is None:
        return lambda function: _keeping(function, long, small)
    return _keeping(function, long, small)


def _keeping(
    function: Callable[Arguments, Table],
    long: Mapping[str, Any] | None,
    small: Mapping[str, Any] | None,
) -> Callable[Arguments, Table]:
    names = inspect.signature(function).parameters
    if unknown := {*(long or {}), *(small or {})} - set(names):
        raise ValueError(f"{function.__name__} has no argument called `{min(unknown)}`")

    @wraps(function)
    def kept(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Any:
        if digest.library() != _LIBRARY_AS_LOADED:
            raise ValueError("catan_lib has been edited since it was loaded; restart the kernel")
        call = Call.of(function, *args, **kwargs)
        if found := long is not None and _long_run(call, dict(long), dict(small or {})):
            source, (record, result) = "kept from a long run that ships with the project", found
        else:
            source, record, result = _at_the_size_given(call)
        _say_source(function.__name__, source, record["games"])
        table: Any = result.table()
        table.attrs = record["call"]
        return table

    return kept


def _mode() -> str:
    return os.environ.get("CATAN_EXPERIMENTS", "")


def _long_run(
    call: Call, long: dict[str, Any], small: dict[str, Any]
) -> tuple[Record, Result] | None:
    if _mode() not in ("check", "renew"):
        return None if _mode() == "fresh" else long_runs.find(call)

    name = call.function.__name__
    _calls[name] += 1
    stem = name if _calls[name] == 1 else f"{name}-{_calls[name]}"
    run = long_runs.LongRun(long_runs.FOLDER / _study.name() / f"{stem}.json", call, long, small)
    if _study.is_exporting():
        _study.write("experiments", f"{stem}.key", call.key.encode())
    if _mode() == "check":
        return run.checked()
    done, record, result = run.renewed()
    _study.write("experiments", f"{stem}.txt", f"{done}, {record['games']:,} games".encode())
    return record, result


def _at_the_size_given(call: Call) -> tuple[str, Record, Result]:
    source = "computed at the size given"
    if _mode() != "fresh" and (found := cache.find(call)):
        return source if _mode() else "kept from an earlier run on this computer", *found
    call.key  # noqa: B018  (the run may change its arguments, so take the key first)
    record, result = call.compute()
    cache.keep(call, record, result)
    return source, record, result


def _say_source(name: str, source: str, games: int) -> None:
    words = f"{source}, with {plural(games, 'whole game')}." if games else f"{source}."
    html = f'<p class="kept"><small><code>{plain(name)}</code>: {words}</small></p>'
    display({"text/html": html, "text/plain": f"{name}: {words}"}, metadata={"experiment": name})
