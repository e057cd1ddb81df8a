"""Everything that is told of a change once it has been committed, in the order in which it is told."""

from functools import partial

from stakelight.config.file import Config
from stakelight.core.teaching import in_order
from stakelight.daemon.pages import Pages
from stakelight.daemon.parts import Parts
from stakelight.daemon.sound import sound
from stakelight.daemon.unfinished import Unfinished
from stakelight.daemon.update import Output, Update
from stakelight.panel import api
from stakelight.panel.game import playing
from stakelight.posting.poster import Poster


def make_outputs(config: Config, parts: Parts, pages: Pages, poster: Poster) -> list[Output]:
    return [
        partial(_screen, parts),
        partial(_strip, parts, config),
        partial(sound, parts.buzzer),
        partial(_camera, parts),
        partial(_pages, pages),
        Unfinished(config.data_path),
        lambda _: poster.follow(),
    ]


def _screen(parts: Parts, update: Update) -> None:
    panel, status, now = update.panel, update.status, update.now
    parts.oled.show(api.screen(panel, update.state, status, now), api.power(panel, status, now))


def _strip(parts: Parts, config: Config, update: Update) -> None:
    if parts.strip:
        parts.strip.show(api.lights(update.panel, update.state, update.now, config.strip.length, config.strip.reverse))


def _camera(parts: Parts, update: Update) -> None:
    if parts.watcher:
        game, state = playing(update.state)
        job, parts.watcher.lessons = game.camera_job(state), in_order(update.state.lessons)
        parts.watcher.tray, parts.watcher.reader = job.tray, None if update.state.settings.camera_paused else job.reader


def _pages(pages: Pages, update: Update) -> None:
    if not update.tick:
        pages.server.publish()
