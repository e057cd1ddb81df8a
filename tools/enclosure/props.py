"""What the picture of the whole kit shows besides the kit: the mat, two cards and the camera's ribbon."""

from pathlib import Path

import numpy as np
import trimesh

from stakelight.games.cards.mat import draw_mat
from stakelight.sim.art.faces import Style, draw_face
from stakelight.sim.deck import card_named
from tools.enclosure.model import Block, Item

CARD_MM = (63.0, 88.0)
RIBBON_MM = 16


def sheets(folder: Path) -> list[str]:
    """POV-Ray objects for the mat and the cards. Their pictures are written to `folder`."""
    draw_mat().reduce(3).save(folder / "mat.png")
    for name in ("QH", "7S"):
        draw_face(card_named(name), Style(), 400).save(folder / f"{name}.png")
    return [
        _sheet("mat", (297, 210), (0, 0, 0), 0),
        _sheet("QH", CARD_MM, (-72, 14, 0.3), 9),
        _sheet("7S", CARD_MM, (70, 10, 0.3), -7),
    ]


def ribbon(kit: list[Item]) -> Item:
    """From the camera, under the boom, down the upright and round to the console's back."""
    at = {item.name: item.matrix for item in kit}
    (_, _, lens), (_, upright, _) = at["camera"][:3, 3], at["upright"][:3, 3]
    slot = (at["floor"] @ (40, 140, 30, 1))[:3]
    across, up = np.array([1, 0, 0]), np.array([0, 0, 1])
    path = [
        ((0, 9, lens + 2), across),
        ((0, 30, lens + 2), across),
        ((0, 60, lens + 10), across),
        ((0, upright - 70, lens + 10), across),
        ((0, upright - 55, lens + 2), across),
        ((0, upright - 20, lens - 24), across),
        ((0, upright - 11, lens - 45), across),
        ((0, upright - 11, 110), across),
        ((6, upright - 22, 66), across),
        ((30, upright - 30, 42), (across + up) / 2**0.5),
        ((90, upright - 22, 28), up),
        ((slot[0] - 50, upright - 30, 22), up),
        ((slot[0], upright - 65, 25), up),
        (slot, up),
    ]
    vertices = np.array([np.array(point) + side * way * RIBBON_MM / 2 for point, way in path for side in (-1, 1)])
    strip = trimesh.Trimesh(vertices, [(i, i + 1, i + 2) for i in range(len(vertices) - 2)], process=False)
    return Item("ribbon", np.eye(4), (Block("white", strip),))


def _sheet(picture: str, size: tuple[float, float], middle: tuple[float, float, float], angle: float) -> str:
    pigment = f'pigment {{ image_map {{ png "{picture}.png" interpolate 2 }} }} finish {{ diffuse 0.75 }}'
    place = f"translate <-0.5, -0.5, 0> scale <{size[0]}, {size[1]}, 1> rotate {angle}*z"
    return f"box {{ 0, <1, 1, 0.2> {pigment} {place} translate <{middle[0]}, {middle[1]}, {middle[2]}> }}"
