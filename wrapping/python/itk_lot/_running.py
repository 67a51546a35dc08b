"""Sets up and updates ITK's filters: options, progress, Ctrl-C and errors."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import itk
from tqdm.auto import tqdm

from ._images import Spacing, is_path, to_itk
from ._options import get_options, spell_options_in_python, take_options

MASK_SETTERS = {"mask": "SetMask", "reference_region": "SetReferenceRegion"}


class TransportError(RuntimeError, ValueError):
    """Bad input, or a computation that failed. The message names the cause."""


class AtypicalImageWarning(UserWarning):
    """Some images are unlike the training images, so their results should not be trusted."""


@contextmanager
def plain_errors() -> Iterator[None]:
    """Gives the library's messages Python's names for options, and takes the C++ source location off them."""
    spell_options_in_python()
    try:
        yield
    except RuntimeError as error:
        source, _, message = str(error).partition(":0:\n")
        if source != "LinearOptimalTransport":
            raise
        raise TransportError(message) from None


def take_last_options(process: Any, options: dict[str, Any]) -> None:
    """Sets the options that the cohort and the preparation have left, and refuses any that nobody declares."""
    take_options(process, options)
    if options:
        known = [*get_options(process, process.GetPreparation(), process.GetCohort()), *MASK_SETTERS, "space"]
        raise TransportError(f"there is no option {next(iter(options))}; the options are {', '.join(known)}")


def take_preparation(options: dict[str, Any], spacing: Spacing) -> Any:
    """Makes a TransportScanPreparation from those options that are its own, and removes them."""
    preparation = itk.TransportScanPreparation.New()
    take_options(preparation, options)
    for name, setter in MASK_SETTERS.items():
        image = options.pop(name, None)
        if is_path(image):
            getattr(preparation, setter + "FileName")(os.fspath(image))
        elif image is not None:
            getattr(preparation, setter)(to_itk(image, spacing, masked=0))
    space = options.pop("space", None)
    for template in space if isinstance(space, list | tuple) else [space]:
        if is_path(template):
            preparation.AddSpaceTemplateFileName(os.fspath(template))
        elif template is not None:
            preparation.AddSpaceTemplate(to_itk(template, spacing))
    return preparation


def show_bar(*arguments: Any, **options: Any) -> Any:
    """Appears after a second. Python has no sys.stderr if it started with that closed, and tqdm would fail."""
    if sys.stderr is None:
        options["disable"] = True
    return tqdm(*arguments, delay=1, leave=False, **options)


def update(process: Any, title: str, on_request: Callable[[], None] | None = None) -> None:
    """Shows a bar after a second, unless TQDM_DISABLE is set. on_request answers the filter's UserEvent."""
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
            with plain_errors():
                process.Update()
        finally:
            if stops:
                raise stops[0] from None
