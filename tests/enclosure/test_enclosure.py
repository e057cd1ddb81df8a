"""The parts as OpenSCAD makes them now: that they can be printed, that everything fits, and what the camera sees."""

import itertools
import math
import operator
from functools import reduce

import numpy as np
import pytest
from manifold3d import CrossSection, JoinType, Manifold, Mesh64, OpType

from stakelight.config.file import Config
from stakelight.games.cards.mat import PAPERS
from tests.needs import need_program
from tools.enclosure.model import PRINTED, ROOM, STL_FOLDER, Model
from tools.enclosure.pictures import SCREEN

need_program("openscad")

BED_MM = 180
LAYER_MM = 0.3
LONGEST_BRIDGE_MM = 22
TOUCHING_MM3 = 0.5  # OpenSCAD prints its matrices to six figures, so faces that rest on each other overlap a little
CLEARANCE_MM = 0.19
LANE_MM = 70
PARTS = sorted(path.stem for path in STL_FOLDER.glob("*.stl"))
CONSOLES = ["console with a Pi 4", "console with a Pi 5", "console with a Zero"]
MODULE_3, MODULE_2 = (66, 41), (62.2, 48.8)  # degrees across and down, from Raspberry Pi's camera documentation


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    fresh = Model(tmp_path_factory.mktemp("stl"))
    fresh.export()
    return fresh


def solid(mesh):
    return Manifold(Mesh64(np.array(mesh.vertices), np.array(mesh.faces, np.uint64)))


def placed(item, leave_out=()):
    blocks = [solid(block.mesh) for block in item.blocks if block.material not in leave_out]
    return Manifold.batch_boolean(blocks, OpType.Add).transform(item.matrix[:3])


def collisions(items):
    solids = [(item.name, placed(item)) for item in items if "screw" not in item.name]
    overlaps = {(a, b): (one ^ other).volume() for (a, one), (b, other) in itertools.combinations(solids, 2)}
    return {pair: round(volume, 1) for pair, volume in overlaps.items() if volume > TOUCHING_MM3}


def unsupported_heights(part):
    """Where a layer reaches more than 45 degrees past the one below, other than by a short bridge."""
    found, below = [], part.slice(LAYER_MM / 2)
    for height in np.arange(1.5 * LAYER_MM, part.bounding_box()[5], LAYER_MM):
        layer = part.slice(height)
        reach = below.offset(1.05 * LAYER_MM, JoinType.Miter)
        bridged = reach.offset(LONGEST_BRIDGE_MM / 2, JoinType.Miter).offset(-LONGEST_BRIDGE_MM / 2, JoinType.Miter)
        if (layer - reach - bridged).offset(-0.1, JoinType.Miter).area() > 0:
            found.append(round(float(height), 1))
        below = layer
    return found


@pytest.mark.parametrize("name", PARTS)
def test_a_part_is_one_closed_solid_that_lies_on_a_small_bed(model, name):
    mesh = model.mesh(name)
    assert mesh.is_volume
    assert len(solid(mesh).decompose()) == 1
    assert max(mesh.extents) <= BED_MM
    assert mesh.bounds[0][2] == pytest.approx(0, abs=0.02)


@pytest.mark.parametrize("name", PARTS)
def test_a_part_prints_without_supports(model, name):
    assert unsupported_heights(solid(model.mesh(name))) == []


def test_the_support_check_tells_a_bridge_from_a_shelf_and_a_long_span():
    def post(x):
        return Manifold.cube((4, 10, 6)).translate((x, 0, 0))

    def roof(length):
        return Manifold.cube((length, 10, 2)).translate((0, 0, 6))

    assert not unsupported_heights(post(0) + post(20) + roof(24))
    assert unsupported_heights(post(0) + roof(8))
    assert unsupported_heights(post(0) + post(40) + roof(44))


def test_the_published_files_are_what_the_source_makes(model):
    assert sorted(model.printed) == PARTS
    published = Model()
    for name in PARTS:
        new, old = solid(model.mesh(name)), solid(published.mesh(name))
        assert (new - old).volume() + (old - new).volume() < 2, f"{name}: run `make enclosure`"
    assert SCREEN.exists()


@pytest.mark.parametrize("layout", [*CONSOLES, "lanes", "light bar", "kit"])
def test_nothing_runs_into_anything_else_with_its_plugs_and_wires_on(model, layout):
    assert collisions(model.layout(layout)) == {}


@pytest.mark.parametrize("layout", CONSOLES)
def test_the_boards_and_plugs_keep_clear_of_the_walls_and_the_shell_lifts_off_them(model, layout):
    items = {item.name: item for item in model.layout(layout)}
    shell = placed(items["shell"])
    boards = placed(items["pi"]) + placed(items["nano"])
    for lift in range(0, 45, 3):
        assert shell.translate((0, 0, lift)).min_gap(boards, 1) >= CLEARANCE_MM, lift


@pytest.mark.parametrize(
    ("layout", "holes"),
    [(CONSOLES[0], [(3.5, 3.5), (61.5, 3.5), (3.5, 52.5), (61.5, 52.5)]), (CONSOLES[2], [(3.5, 3.5), (61.5, 3.5)])],
)
def test_there_is_a_post_with_a_pilot_hole_under_each_mounting_hole(model, layout, holes):
    items = {item.name: item for item in model.layout(layout)}
    under_the_board = placed(items["floor"]).transform(np.linalg.inv(items["pi"].matrix)[:3]).slice(-0.1)
    for hole in holes:
        assert (under_the_board ^ CrossSection.circle(0.9).translate(hole)).is_empty()
        assert (under_the_board ^ CrossSection.circle(2.5).translate(hole)).area() > 12


@pytest.mark.parametrize("layout", CONSOLES)
def test_the_whole_screen_shows_through_its_bezel(model, layout):
    items = model.layout(layout)
    oled = next(item for item in items if item.name == "oled")
    lit = solid(next(block.mesh for block in oled.blocks if block.material == "screen"))
    case = reduce(operator.add, (placed(item) for item in items if item.blocks[0].material == PRINTED))
    for x, y in itertools.product((-25, 25), repeat=2):  # an eye 25 degrees off the face's normal, each way
        sight = Manifold.batch_hull([lit, lit.translate((x, y, 54))]).transform(oled.matrix[:3])
        assert (sight ^ case).volume() < TOUCHING_MM3


@pytest.mark.parametrize("angles", [MODULE_3, MODULE_2])
@pytest.mark.parametrize(
    ("layout", "height", "mat"),
    [
        ("halves", 420, PAPERS["a4"]),
        ("halves", 420, PAPERS["letter"]),
        ("lanes", 420, (6 * LANE_MM, PAPERS["letter"][1])),
        ("lanes", 420, (7 * LANE_MM, PAPERS["letter"][1])),
    ],
)
def test_the_camera_sees_the_whole_mat_with_nothing_in_the_way(model, angles, layout, height, mat):
    items = model.layout(layout)
    camera = next(item for item in items if item.name == "camera")
    lens = np.array([*camera.matrix[:2, 3], placed(camera).bounding_box()[2]])
    assert lens[2] == pytest.approx(height, abs=0.1) and Config().camera.distance_cm * 10 == height

    corners = [(x * mat[0] / 2, y * mat[1] / 2, 0) for x in (-1, 1) for y in (-1, 1)]
    for corner in corners:
        across, down, ahead = camera.matrix[:3, :3].T @ (corner - lens)
        assert math.degrees(math.atan2(abs(across), ahead)) < angles[0] / 2
        assert math.degrees(math.atan2(abs(down), ahead)) < angles[1] / 2
    sight = Manifold.hull_points([*corners, lens])
    assert [item.name for item in items if (placed(item, [ROOM]) ^ sight).volume() > TOUCHING_MM3] == []


def test_the_mast_stands_without_a_clamp(model):
    # Grams a cubic millimetre: a sparse print, and a 20 mm aluminium tube with 1.5 mm walls drawn as a solid bar.
    density = {PRINTED: 0.0006, "aluminium": 0.00075}
    items = model.layout("lanes")
    grams, moment = 0, np.zeros(3)
    for item in items:
        for block in item.blocks:
            mass = 0 if block.material == ROOM else block.mesh.volume * density.get(block.material, 0.005)
            grams, moment = grams + mass, moment + mass * (item.matrix @ (*block.mesh.center_mass, 1))[:3]
    x, y, z = moment / grams
    footprint = placed(next(item for item in items if item.name == "foot")).slice(0.1)
    tilted_5_degrees = CrossSection.circle(z * math.tan(math.radians(5))).translate((x, y))
    assert (tilted_5_degrees - footprint).is_empty()
