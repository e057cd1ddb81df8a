"""An evening, or a whole campaign, as a story. Pure, and light to import: `stakelight recap` uses it too."""

from collections.abc import Iterator
from datetime import tzinfo

from stakelight.core.entries import Head
from stakelight.core.journal import History
from stakelight.web.recap.markdown import markdown
from stakelight.web.recap.page import page
from stakelight.web.recap.story import story


def recap(
    campaign: str,
    head: Head,
    history: History,
    everything: bool = False,
    zone: tzinfo | None = None,
    as_page: bool = False,
) -> Iterator[str]:
    """Markdown, or HTML. The text comes in pieces, as the history is read."""
    return (page if as_page else markdown)(story(campaign, head, history, everything, zone))
