"""An explanation, as text and as a page."""

from collections.abc import Callable
from functools import cached_property
from html import escape


class Explanation:
    """It prints as the prompt's text, and shows in a notebook as a page that steps through the search."""

    def __init__(self, text: str, page: Callable[[], str | None], *, is_whole_page: bool = False) -> None:
        self.text = text
        self._page = page
        self._is_whole_page = is_whole_page

    @cached_property
    def html(self) -> str | None:
        """One page that makes no request, or `None` if the goal holds a Python object.

        For `why` and `whynot`, the goal is run again to make it, on a fork of the engine as it is by then.
        """
        return self._page()

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str | None:
        if self.html is None:
            return None
        words = "" if self._is_whole_page else f"<pre>{escape(self.text)}</pre>"
        frame = 'sandbox="allow-scripts" title="The search" style="width: 100%; height: 42rem; border: 0"'
        return f'{words}<iframe {frame} srcdoc="{escape(self.html)}"></iframe>'
