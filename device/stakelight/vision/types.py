"""Pictures, and where the tray is in them. Importing this does not import OpenCV."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray

Image: TypeAlias = "NDArray[Any]"
"""Rows x columns x (blue, green, red), 8 bits each."""

Frame: TypeAlias = "bytes | Image"
"""A camera frame: a JPEG as it came from the camera, or decoded pixels."""

Point: TypeAlias = tuple[float, float]

Area: TypeAlias = tuple[float, float, float, float]
"""Left, top, right and bottom, as fractions of the turned frame."""

MOST_LANES = 8


@dataclass(frozen=True)
class Mirrored:
    """A tracker has found that its frames are mirror images. Swap left and right from now on, and `restart` it."""


@dataclass(frozen=True)
class Tray:
    """Where the tray is, and its zones. The frame is first turned clockwise by `rotation` degrees: 0, 90, 180 or 270.

    With no `lanes`, the area is two halves side by side. With lanes it is equal columns: the dealer's lane, that many
    more, and a last column that holds the two halves, one above the other.
    """

    area: Area = (0.0, 0.0, 1.0, 1.0)
    rotation: int = 0
    swapped: bool = False
    """Whether the halves have changed places."""
    halves: tuple[str, str] = ("first", "second")
    """What to call the left or upper half, and the other, when they are not swapped."""
    lanes: int = 0

    @cached_property
    def columns(self) -> list[Area]:
        """From left to right."""
        (left, top, right, bottom), count = self.area, self.lanes + 2
        width = (right - left) / count
        return [(left + at * width, top, left + (at + 1) * width, bottom) for at in range(count)]

    @cached_property
    def lane_areas(self) -> list[Area]:
        """The dealer's first. There are none in a tray of two halves."""
        return self.columns[:-1] if self.lanes else []

    @cached_property
    def half_areas(self) -> dict[str, Area]:
        """By name, the left or upper one first."""
        areas = self.columns
        if self.lanes:
            left, top, right, bottom = areas[-1]
            areas = [(left, top, right, (top + bottom) / 2), (left, (top + bottom) / 2, right, bottom)]
        return dict(zip(self.halves[::-1] if self.swapped else self.halves, areas, strict=True))

    @cached_property
    def zones(self) -> dict[str, Area]:
        """Every lane and half, under a name to show."""
        return {f"lane {at}" if at else "dealer": area for at, area in enumerate(self.lane_areas)} | self.half_areas

    @property
    def mirrored_area(self) -> Area:
        """Where the tray is once the frame has been flipped, which happens before it is turned."""
        left, top, right, bottom = self.area
        if self.rotation % 180:
            return left, round(1 - bottom, 9), right, round(1 - top, 9)
        return round(1 - right, 9), top, round(1 - left, 9), bottom

    def zone_at(self, point: Point) -> str | None:
        return next((name for name, area in self.zones.items() if within(point, area)), None)


def within(point: Point, area: Area) -> bool:
    return area[0] <= point[0] <= area[2] and area[1] <= point[1] <= area[3]
