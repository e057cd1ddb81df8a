"""A recap as a page of its own, to read or to print. It needs no script."""

import itertools
from collections.abc import Iterable, Iterator
from html import escape

from stakelight.web.recap.story import Aside, Block, Bullet, Chart, Heading

_START = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Recap · Stakelight</title>
<link rel="icon" href="/static/icon.svg">
<link rel="stylesheet" href="/static/css/base.css">
<link rel="stylesheet" href="/static/css/light.css">
<link rel="stylesheet" href="/static/css/recap.css">
</head>
<body>
<nav>
<a href="/phone#history">History</a> <a href="/recap">This evening</a> <a href="/recap?all=1">Every evening</a>
</nav>
<main>
"""
_WIDTH, _HEIGHT = 300, 60


def page(blocks: Iterable[Block]) -> Iterator[str]:
    yield _START
    for listing, run in itertools.groupby(blocks, lambda block: isinstance(block, Bullet)):
        yield "<ul>" * listing
        yield from map(_element, run)
        yield "</ul>" * listing
    yield "</main>\n</body>\n</html>\n"


def _element(block: Block) -> str:
    match block:
        case Heading(level, text):
            return f"<h{level}>{escape(text)}</h{level}>\n"
        case Bullet(text, lead):
            return f"<li>{f'<b>{escape(lead)}</b> ' if lead else ''}{escape(text)}</li>\n"
        case Aside(text):
            return f'<p class="soft">{escape(text)}</p>\n'
        case Chart(_, values):
            top, step = max(1, *values), _WIDTH / len(values)
            heights = (_HEIGHT * max(0, value) // top for value in values)
            outline = "".join(f"V{_HEIGHT - height}h{step:.2f}" for height in heights)
            return (
                f'<figure><svg viewBox="0 0 {_WIDTH} {_HEIGHT}" aria-hidden="true">'
                f'<path d="M0 {_HEIGHT}{outline}V{_HEIGHT}z"/></svg>'
                f"<figcaption>{escape(block.caption)}</figcaption></figure>\n"
            )
