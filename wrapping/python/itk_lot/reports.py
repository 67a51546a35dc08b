"""Reports, which a notebook shows inline."""

from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

from ._running import FilePath, running


class Report:
    """The page that the command line writes as ``report.html``. It is drawn when it is first needed."""

    def __init__(self, page: str | Callable[[], str], *needs: Any) -> None:
        """Takes the page or a function that draws it, and whatever must be kept until that has run."""
        self._page, self._needs = page, needs

    @property
    def html(self) -> str:
        if not isinstance(self._page, str):
            with running():
                self._page, self._needs = self._page(), ()
        return self._page

    def save(self, path: FilePath) -> None:
        """Writes one file, which needs no network."""
        Path(path).write_bytes(self.html.encode(errors="surrogateescape"))

    def _repr_html_(self) -> str:
        # The frame keeps the page's style and script apart from the notebook's.
        frame = (
            'sandbox="allow-scripts allow-downloads" style="width: 100%; height: 40em; border: 0; background: white"'
        )
        return f'<iframe {frame} srcdoc="{escape(self.html)}"></iframe>'

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.html,)


class Reported:
    """A result that a notebook shows as its report, and that prints as its summary."""

    summary: list[str]
    report: Report | None

    def _repr_html_(self) -> str | None:
        return self.report._repr_html_() if self.report else None

    def __str__(self) -> str:
        return "\n".join(self.summary)
