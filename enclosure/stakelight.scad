// Open this file in OpenSCAD to see the whole kit. Set `part` to a name in `printed` to get that part as it lies on the bed:
//     openscad -D 'part="shell"' -o shell.stl enclosure/stakelight.scad
include <settings.scad>
include <shapes.scad>
include <bought.scad>
include <console.scad>
include <mast.scad>
include <light_bar.scad>
include <fence.scad>

part = "kit";

printed = ["shell", "floor", for (kind = oleds) str("bezel-", kind[0]), "foot", "elbow", "head", "holder", "diffuser", "fence-a", "fence-b"];

module printed_part(name) {
    assert(len([for (known = printed) if (known == name) known]), str("There is no part ", name, ". Choose from ", printed));
    if (name == "shell") shell();
    if (name == "floor") console_floor();
    for (kind = oleds) if (name == str("bezel-", kind[0])) bezel(kind);
    if (name == "foot") foot();
    if (name == "elbow") elbow();
    if (name == "head") head();
    if (name == "holder") holder();
    if (name == "diffuser") diffuser();
    if (name == "fence-a") fence_a();
    if (name == "fence-b") fence_b();
}

// A layout is a list of [name, matrix] for printed parts and [name, matrix, blocks] for bought ones.
function placed(frame, layout) = [for (item = layout) [item[0], frame * item[1], if (len(item) > 2) item[2]]];

kit = concat(
    mast_layout(lens_height), fence_layout,
    placed(move([0, -175, 0]), bar_layout),
    placed(move([212, -70, 0]) * turn_z(-8), console_layout(pi_4, oleds[2]))
);

layouts = [
    ["kit", kit],
    ["console with a Pi 4", console_layout(pi_4, oleds[2])],
    ["console with a Pi 5", console_layout(pi_5, oleds[1])],
    ["console with a Zero", console_layout(pi_zero, oleds[0])],
    ["halves", concat(mast_layout(lens_height), fence_layout)],
    ["lanes", mast_layout(lens_height)],
    ["light bar", bar_layout],
];

if (part == "layouts") echo([printed, layouts]);  // read by tools/enclosure
else if (part == "kit") for (item = kit) multmatrix(item[1]) if (len(item) > 2) draw_blocks(item[2]); else printed_part(item[0]);
else printed_part(part);
