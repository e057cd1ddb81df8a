"""The enclosure as OpenSCAD describes it: the printed parts as meshes, and where everything goes."""

import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import trimesh
from numpy.typing import NDArray

FOLDER = Path(__file__).resolve().parents[2] / "enclosure"
STL_FOLDER = FOLDER / "stl"
PRINTED = "printed"
"""The material of a printed part."""
ROOM = "room"
"""The material of space that a plug, a wire or a finger needs."""
ROD_SIDES = 32


@dataclass(frozen=True, eq=False)
class Block:
    """A closed mesh of one material, in its item's own coordinates."""

    material: str
    mesh: trimesh.Trimesh


@dataclass(frozen=True, eq=False)
class Item:
    """A printed or a bought part, and the matrix that puts it in its place."""

    name: str
    matrix: NDArray[np.float64]
    blocks: tuple[Block, ...]


class Model:
    """Reads the source once. `stl_folder` holds, or is to hold, the printed parts."""

    def __init__(self, stl_folder: Path = STL_FOLDER) -> None:
        self._stl_folder = stl_folder
        with tempfile.TemporaryDirectory() as folder:
            echo = Path(folder, "layouts.echo")
            _openscad("layouts", echo)
            printed, layouts = json.loads(echo.read_text().removeprefix("ECHO: "))
        self.printed: list[str] = printed
        self._layouts: dict[str, list[Any]] = dict(layouts)

    def export(self) -> None:
        self._stl_folder.mkdir(exist_ok=True)
        for name in self.printed:
            _openscad(name, self._stl_folder / f"{name}.stl", "--export-format", "binstl")

    def mesh(self, name: str) -> trimesh.Trimesh:
        """A printed part as it lies on the bed."""
        return trimesh.load_mesh(self._stl_folder / f"{name}.stl")

    def layout(self, name: str) -> list[Item]:
        """One of the `layouts` in stakelight.scad."""
        return [self._item(*entry) for entry in self._layouts[name]]

    def _item(self, name: str, matrix: list[list[float]], bought: list[Any] | None = None) -> Item:
        blocks = [_block(*entry) for entry in bought] if bought else [Block(PRINTED, self.mesh(name))]
        return Item(name, np.array(matrix, float), tuple(blocks))


def _block(material: str, shape: str, at: list[float], size: list[float]) -> Block:
    if shape == "box":
        return Block(material, trimesh.creation.box(bounds=np.array([at, np.add(at, size)])))
    diameter, height = size
    rod = trimesh.creation.cylinder(diameter / 2, height, ROD_SIDES)
    return Block(material, rod.apply_translation(np.add(at, [0, 0, height / 2])))


def _openscad(part: str, output: Path, *options: str) -> None:
    command = ["openscad", "--hardwarnings", "-D", f'part="{part}"', *options, "-o", str(output)]
    result = subprocess.run([*command, str(FOLDER / "stakelight.scad")], capture_output=True, text=True)
    if result.returncode:
        said = output.read_text() if output.suffix == ".echo" else result.stderr
        raise SystemExit(f"OpenSCAD could not make {part}:\n{said}")
