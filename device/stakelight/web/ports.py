"""What the pages need from the daemon. Every member is called on the daemon's event loop."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from stakelight.base.wifi import Credentials, WifiState
from stakelight.core.commands import Command
from stakelight.core.table import Table
from stakelight.panel.question import Question
from stakelight.posting.poster import Poster
from stakelight.storage.campaigns import Campaigns
from stakelight.vision.readers import Seen


@dataclass(frozen=True)
class CameraView:
    """The newest frame, turned by the tray's rotation, and what was last read in it."""

    jpeg: bytes
    seen: tuple[Seen, ...] = ()


class WifiPort(Protocol):
    @property
    def state(self) -> WifiState: ...

    def join(self, network: Credentials) -> None:
        """Start moving the box to this network, and return at once."""


class BoxPort(Protocol):
    """The running box. A method that cannot do as asked raises a StakelightError, whose message is shown."""

    @property
    def table(self) -> Table:
        """The open campaign's table. The pages only read it; they change it through `execute`."""

    @property
    def campaign(self) -> str:
        """The open campaign's name."""

    @property
    def campaigns(self) -> Campaigns:
        """Call `list_campaigns` after adding, renaming or removing one. Opening another is the box's to do."""

    @property
    def campaign_names(self) -> Sequence[str]: ...

    def list_campaigns(self) -> None: ...

    @property
    def wifi(self) -> WifiPort: ...

    @property
    def poster(self) -> Poster: ...

    def set_date(self, now: float) -> float:
        """Take the date from a GM's phone, unless the network has set it. Gives the box's time, in Unix seconds."""

    def parts(self) -> Mapping[str, bool]:
        """Whether each of "camera", "oled", "strip" and "buttons" is working."""

    @property
    def result_number(self) -> int:
        """Goes up with each new result."""

    def question(self) -> Question | None:
        """The camera's open question."""

    def answer(self, asked: int, index: int) -> str:
        """Give the question whose id is `asked` the answer at `index`, and say what that did."""

    def screen_words(self) -> str:
        """What the OLED says, a line at a time, for those who cannot see the simulator's picture of it."""

    @property
    def players(self) -> frozenset[int]:
        """The ids of the seats that have a phone."""

    @property
    def networked(self) -> bool:
        """Whether phones may reach the box."""

    def execute(
        self, command: Command, *, command_id: str | None = None, revision: int | None = None, by: int = 0
    ) -> str:
        """`Table.run`, with the result then shown exactly as if the command had come from the buttons."""

    def new_campaign(self, name: str) -> None:
        """Start a campaign and open it."""

    def switch_campaign(self, name: str) -> None:
        """Open another campaign."""

    async def camera_view(self) -> CameraView | None:
        """Encode the newest frame, off the loop; None without a camera. Called only while someone watches."""
