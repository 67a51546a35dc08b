"""Runs the library's work: options, threads, progress, Ctrl-C and errors."""

import inspect
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar, cast

import itk
from tqdm.auto import tqdm

from ._options import COMMON_OPTIONS, Options, only, spell_options_in_python, without

Function = TypeVar("Function", bound=Callable[..., Any])
Result = TypeVar("Result")
FilePath = str | os.PathLike[str]

_logger = logging.getLogger("itk_lot")
_is_quiet = ContextVar("is_quiet", default=False)


class TransportError(RuntimeError, ValueError):
    """Bad input, or a computation that failed. The message names the cause."""


class AtypicalImageWarning(UserWarning):
    """Some images are unlike the training images, so their results should not be trusted."""


@contextmanager
def running(threads: int | str | None = None, quiet: bool = False) -> Iterator[None]:
    """Surrounds every call of the library. Its messages get Python's names for options, and no C++ source location."""
    spell_options_in_python()
    with ExitStack() as cleanup:
        try:
            if threads is not None:
                cleanup.callback(itk.TransportThreads.Choose, itk.TransportThreads.Choose(str(threads)))
            if quiet:
                cleanup.callback(_is_quiet.reset, _is_quiet.set(True))
                cleanup.callback(itk.Object.SetGlobalWarningDisplay, itk.Object.GetGlobalWarningDisplay())
                itk.Object.GlobalWarningDisplayOff()
            yield
        except RuntimeError as error:
            source, _, message = str(error).partition(":0:\n")
            if source != "LinearOptimalTransport":
                raise
            raise TransportError(message) from None


def command(defaults: Options, inherit: Callable[[Any], Options] | None = None) -> Callable[[Function], Function]:
    """Runs a function as ``running`` says. Its ``**options`` are these alone, and its signature lists them.

    For a method, ``inherit`` takes the object, and gives values for the options that the caller leaves out.
    """

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)
        own = {name: each for name, each in signature.parameters.items() if each.kind != each.VAR_KEYWORD}
        added = without(defaults | COMMON_OPTIONS, own)

        @wraps(function)
        def run(*arguments: Any, **options: Any) -> Any:
            if unknown := [name for name in options if name not in own and name not in added]:
                raise TransportError(f"there is no option {unknown[0]}; the options are {', '.join(added)}")
            if inherit:
                options = only(inherit(arguments[0]), added) | options
            with running(**only(options, COMMON_OPTIONS)):
                return function(*arguments, **without(options, COMMON_OPTIONS))

        keywords = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=each) for name, each in added.items()
        ]
        cast(Any, run).__signature__ = signature.replace(parameters=[*own.values(), *keywords])
        return cast(Function, run)

    return decorate


def check_folder(output: FilePath | None) -> None:
    """Refuses a folder before the work, rather than after it."""
    if output is not None:
        itk.TransportAnalysis.CheckOutputFolder(os.fspath(output))


def log_notes(notes: Iterable[str]) -> None:
    for note in notes:
        _logger.warning(note)


def show_bar(*arguments: Any, **options: Any) -> Any:
    """Appears after a second. Python has no sys.stderr if it started with that closed, and tqdm would fail."""
    if sys.stderr is None or _is_quiet.get():
        options["disable"] = True
    return tqdm(*arguments, delay=1, leave=False, **options)


def watch(process: Any, title: str, work: Callable[[], Result], on_request: Callable[[], None] | None = None) -> Result:
    """Does some work of the filter's with a bar, and stops it on Ctrl-C. on_request answers the filter's UserEvent."""
    stops: list[BaseException] = []

    def stop(reason: BaseException) -> None:
        stops.append(reason)
        process.AbortGenerateDataOn()

    def answer(request: Callable[[], None]) -> None:
        # ITK would print an observer's exception and replace it with its own.
        try:
            request()
        except BaseException as error:
            stop(error)

    with ExitStack() as cleanup:
        form = "{l_bar}{bar}| {remaining} left"
        bar = cleanup.enter_context(show_bar(total=1, desc=title, miniters=0, bar_format=form))
        cleanup.callback(process.RemoveAllObservers)
        process.AddObserver(itk.ProgressEvent(), lambda: bar.update(process.GetProgress() - bar.n))
        if on_request:
            process.AddObserver(itk.UserEvent(), lambda: answer(on_request))
        if threading.current_thread() is threading.main_thread():
            previous = signal.signal(signal.SIGINT, lambda *_: stop(KeyboardInterrupt()))
            cleanup.callback(signal.signal, signal.SIGINT, previous or signal.default_int_handler)
        try:
            return work()
        finally:
            if stops:
                raise stops[0] from None


def update(process: Any, title: str, on_request: Callable[[], None] | None = None) -> Any:
    """Updates the filter as ``watch`` says, and returns it."""
    watch(process, title, process.Update, on_request)
    return process
