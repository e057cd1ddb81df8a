"""Renders the enclosure with POV-Ray, from the same meshes that are printed and tested."""

import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import trimesh
from PIL import Image, ImageOps

from tools.enclosure.model import FOLDER, PRINTED, ROOM, Block, Item, Model
from tools.enclosure.props import ribbon, sheets

PICTURES = FOLDER.parent / "docs/images"
SCREEN = FOLDER.parent / "docs/screens/cards-two-failed.png"
SCREEN_FRAME = 6  # pixels that the gallery draws around a screen
Point = tuple[float, float, float]

SHELL, ACCENT = (0.20, 0.22, 0.26), (0.96, 0.52, 0.10)
FILAMENT = {"shell": SHELL, "holder": SHELL, "diffuser": (0.93, 0.93, 0.9), "fence": (0.9, 0.89, 0.85)}
COLOURS = {
    "steel": (0.72, 0.73, 0.75),
    "aluminium": (0.80, 0.81, 0.83),
    "gold": (0.85, 0.68, 0.25),
    "black": (0.06, 0.06, 0.07),
    "white": (0.92, 0.92, 0.9),
    "green": (0.10, 0.48, 0.24),
    "blue": (0.10, 0.27, 0.60),
    "red": (0.82, 0.16, 0.14),
    "lime": (0.25, 0.72, 0.28),
}
LETTERING_DEPTH = 0.6
STAKES, STACK, SEAT = (1.0, 0.5, 0.0), (0.15, 0.35, 1.0), (1.0, 1.0, 1.0)
LEDS = [STAKES] * 7 + [None] * 6 + [SEAT] * 4 + [None] * 7 + [STACK] * 6
LIFTS_MM = {"pi": 18, "nano": 18, "buzzer": 50, "shell": 78, "key": 122, "oled": 112, "bezel": 142}
"""How far the exploded view raises each part of the console."""


@dataclass(frozen=True)
class View:
    eye: Point
    target: Point
    angle: float
    """Degrees across the picture."""
    size: tuple[int, int]


def render_all(model: Model) -> None:
    kit = model.layout("kit")
    console = model.layout("console with a Pi 4")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        screen = ImageOps.colorize(ImageOps.crop(Image.open(SCREEN).convert("L"), SCREEN_FRAME), "#050607", "#d8f2ff")
        screen.save(folder / "screen.png")
        views = {
            "kit": (
                _objects([*kit, ribbon(kit)], lit=True) + sheets(folder),
                View((430, -1250, 850), (28, 0, 222), 28.5, (1200, 1200)),
            ),
            "console": (_objects(console), View((-210, -290, 330), (52, 66, 28), 25, (900, 800))),
            "exploded": (_objects(map(_lifted, console)), View((-430, -420, 400), (54, 70, 100), 19, (760, 1130))),
            "parts": (_objects(_laid_out(model)), View((300, -620, 900), (280, 165, 0), 35, (1200, 760))),
        }
        for title, (objects, view) in views.items():
            _render(folder, objects, view, PICTURES / f"enclosure-{title}.jpg")


def _lifted(item: Item) -> Item:
    lift = next((mm for name, mm in LIFTS_MM.items() if item.name.startswith(name)), 0)
    return replace(item, matrix=trimesh.transformations.translation_matrix((0, 0, lift)) @ item.matrix)


def _laid_out(model: Model, width: float = 600, gap: float = 14) -> Iterator[Item]:
    """Each printed part as it lies on the bed, in rows."""
    x = y = depth = 0.0
    for name in model.printed:
        mesh = model.mesh(name)
        if x + mesh.extents[0] > width:
            x, y, depth = 0, y + depth + gap, 0
        matrix = trimesh.transformations.translation_matrix(np.subtract((x, y, 0), mesh.bounds[0]))
        yield Item(name, matrix, (Block(PRINTED, mesh),))
        x, depth = x + mesh.extents[0] + gap, max(depth, mesh.extents[1])


def _objects(items: Iterable[Item], lit: bool = False) -> list[str]:
    objects, leds = [], iter(LEDS)
    for item in items:
        place = f"matrix {_vector(item.matrix[:3].T.flatten())}"
        for block in item.blocks:
            if block.material != ROOM:
                objects.append(f"mesh2 {{ {_mesh(block.mesh)} {_texture(item.name, block)} {place} }}")
        if item.name == "diffuser" and lit:
            objects += _cells(item.blocks[0].mesh, leds, place)
    return objects


def _cells(diffuser: trimesh.Trimesh, leds: Iterator[Point | None], place: str, count: int = 10) -> list[str]:
    pitch = diffuser.extents[0] / count
    return [
        f"box {{ <{i * pitch + 0.8}, -5.5, -0.05>, <{(i + 1) * pitch - 0.8}, 5.5, 0> "
        f"pigment {{ srgb {_vector(colour)} }} finish {{ emission 1 diffuse 0.2 }} {place} }}"
        for i in range(count)
        if (colour := next(leds))
    ]


def _texture(name: str, block: Block) -> str:
    if block.material == "screen":
        fit = f"scale {_vector(block.mesh.extents)} translate {_vector(block.mesh.bounds[0])}"
        return f'pigment {{ image_map {{ png "screen.png" }} {fit} }} finish {{ emission 1 diffuse 0 }}'
    colour = FILAMENT.get(name.partition("-")[0], ACCENT) if block.material == PRINTED else COLOURS[block.material]
    pigment = f"srgb {_vector(colour)}"
    if name == "shell":
        # White paint wiped into the lettering: the only thing at that depth that is not near an edge.
        letters = f"box {{ <-48, 4, {LETTERING_DEPTH - 0.05}>, <48, 139, {LETTERING_DEPTH + 0.05}> }}"
        pigment = f"object {{ {letters} color {pigment} color srgb 0.95 }}"
    return f"pigment {{ {pigment} }} finish {{ diffuse 0.75 specular 0.12 roughness 0.05 }}"


def _mesh(mesh: trimesh.Trimesh) -> str:
    vertices, faces = (",".join([str(len(rows)), *map(_vector, rows)]) for rows in (mesh.vertices, mesh.faces))
    return f"vertex_vectors {{ {vertices} }} face_indices {{ {faces} }}"


def _vector(numbers: Iterable[float]) -> str:
    return f"<{','.join(f'{number:.6g}' for number in numbers)}>"


def _render(folder: Path, objects: Sequence[str], view: View, output: Path) -> None:
    width, height = view.size
    stage = f"""
        #version 3.7;
        global_settings {{ assumed_gamma 1 ambient_light 0 }}
        camera {{ location {_vector(view.eye)} sky z right -x * {width / height} angle {view.angle}
                  look_at {_vector(view.target)} }}
        light_source {{ <-900, -700, 2000>, 0.62 area_light 700 * x, 700 * y, 7, 7 adaptive 1 circular orient jitter
                        parallel point_at 0 }}
        light_source {{ <1500, -1200, 900>, 0.42 shadowless parallel point_at 0 }}
        light_source {{ <-1500, -900, 500>, 0.3 shadowless parallel point_at 0 }}
        light_source {{ <0, 1200, 2000>, 0.3 shadowless parallel point_at 0 }}
        plane {{ z, -0.01 pigment {{ srgb <0.93, 0.91, 0.87> }} finish {{ diffuse 0.75 emission 0.12 }} }}
    """
    (folder / "scene.pov").write_text("\n".join([stage, *objects]))
    options = f"scene.pov +Oscene.png +W{width} +H{height} +A0.08 +R2 -D +WT1"
    subprocess.run(["povray", *options.split()], cwd=folder, check=True, capture_output=True)
    Image.open(folder / "scene.png").convert("RGB").save(output, quality=88, subsampling=0)
