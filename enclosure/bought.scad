// The bought parts, as lists of blocks: [material, "box", corner, size] or [material, "rod", foot, [diameter, height]].
// "room" is space that a plug, a wire or a finger needs. enclosure/README.md says which sizes are unconfirmed.

pcb = 1.4;
usb_c_plug = [12.5, 7];  // the moulding around a plug: width and height
micro_usb_plug = [11, 8];
mini_usb_plug = [11.5, 9];
micro_hdmi_plug = [12, 7.5];
mini_hdmi_plug = [19, 9];
usb_a_plugs = [17, 18];  // two, one above the other
jumper = 20;             // a jumper wire's socket and its bend, above the pins' plastic

function box(material, corner, size) = [material, "box", corner, size];
function rod(material, foot, diameter, height) = [material, "rod", foot, [diameter, height]];

// A Pi lies with its power socket on the edge y = 0 and its card on the edge x = 0.
pi_holes = [for (x = [3.5, 61.5], y = [3.5, 52.5]) [x, y]];
zero_holes = [for (x = [3.5, 61.5], y = [3.5, 26.5]) [x, y]];

function long_edge_port(x, width, height, plug) = [
    box("steel", [x - width / 2, -1.2, pcb], [width, 7.4, height]),
    box("room", [x - plug.x / 2, -31.5, pcb + height / 2 - plug.y / 2], [plug.x, 30, plug.y]),
];
function short_edge_port(y, size, plug) = [
    box("steel", [87.5 - size.x, y - size.y / 2, pcb], size),
    box("room", [87.6, y - plug.x / 2, pcb + size.z / 2 - plug.y / 2], [30, plug.x, plug.y]),
];
function usb_a(y) = short_edge_port(y, [17.4, 14.5, 16], usb_a_plugs);
function ethernet(y) = short_edge_port(y, [21.3, 16, 13.5], [14, 14]);
function header(y) = concat(
    [box("black", [7.1, y - 2.54, pcb], [50.8, 5.08, 2.5]), box("room", [7.1, y - 2.54, pcb + 2.5], [50.8, 5.08, jumper])],
    [for (i = [0:19], j = [-1, 1]) box("gold", [8.05 + i * 2.54, y + j * 1.27 - 0.32, -1.5], [0.64, 0.64, 11.4])]
);
function card(y, z) = [box("black", [-2.5, y - 5.5, z], [15, 11, 1.2]), box("room", [-30, y - 7, z - 4], [27.4, 14, 10])];

function full_size_pi(hdmi) = concat(
    [box("green", [0, 0, 0], [85, 56, pcb]), box("room", [7, 7, -2], [51, 16, 2]), box("room", [66, 1, -2], [18, 54, 2])],
    header(52.5), card(28, -1.4), long_edge_port(11.2, 9, 3.2, usb_c_plug),
    [for (x = hdmi) each long_edge_port(x, 6.6, 3, micro_hdmi_plug)]
);

pi_4 = concat(
    full_size_pi([26, 39.5]), usb_a(9), usb_a(27), ethernet(45.75), long_edge_port(54, 7, 6, [9, 9]),
    [box("steel", [21.75, 25, pcb], [15, 15, 2.4]), box("black", [45, 0.5, pcb], [3, 22, 5.5])]
);
pi_5 = concat(
    full_size_pi([25.8, 39.2]), ethernet(10.2), usb_a(29.1), usb_a(47),
    [box("steel", [2, 7, pcb], [63.5, 42.5, 13.7]), box("room", [2, 7, pcb + 13.7], [63.5, 42.5, 8])]  // the cooler, and its air
);
pi_zero = concat(
    [box("green", [0, 0, 0], [65, 30, pcb]), box("black", [20, 8, pcb], [15, 15, 1.2]), box("room", [65, 7, pcb], [15, 16, 10])],
    header(26.5), card(16.9, pcb), long_edge_port(12.4, 11.2, 3.3, mini_hdmi_plug),
    long_edge_port(41.4, 8, 2.6, micro_usb_plug), long_edge_port(54, 8, 2.6, micro_usb_plug)
);

// Pins upwards, with its USB socket on the edge x = 0. The board's thickness includes the pins' soldered ends.
nano_size = [45, 18, 3];
nano = concat(
    [box("blue", [0, -9, 0], nano_size), box("steel", [-1.5, -3.9, -2.6], [9, 7.8, 4]), box("black", [39, -3.9, -7.5], [5.1, 7.8, 8])],
    [box("room", [-32, -mini_usb_plug.x / 2, -0.6 - mini_usb_plug.y / 2], [30, mini_usb_plug.x, mini_usb_plug.y])],
    [for (y = [-7.62, 7.62]) each [
        box("black", [3.5, y - 1.27, 3], [38, 2.54, 2.5]),
        box("room", [3.5, y - 1.27, 5.5], [38, 2.54, jumper]),
        for (i = [0:14]) box("gold", [4.4 + i * 2.54, y - 0.32, 3], [0.64, 0.64, 8.5]),
    ]]
);

// Through a panel whose outside is z = 0.
function push_button(colour, panel) = [
    rod("black", [0, 0, 0], 17.5, 2.5), rod(colour, [0, 0, 2.5], 13.5, 3.5), rod("black", [0, 0, -16], key_hole - 0.2, 16),
    rod("steel", [0, 0, -panel - 2.1], 17, 2), box("gold", [-3.5, -1.5, -24], [7, 3, 8]),
];

// These two face upwards, with their fronts at z = 0.
buzzer = [rod("black", [0, 0, -9], buzzer_diameter, 9), box("room", [-5, -1.5, -9 - jumper], [10, 3, jumper])];
function oled(kind) = let(board = kind[1], lit = kind[2], low = -board.y / 2 - kind[3]) [
    box("screen", [-lit.x / 2, -lit.y / 2, 0], [lit.x, lit.y, 0.05]),
    box("black", [-lit.x / 2 - 2.5, -lit.y / 2 - 5, -1.8], [lit.x + 5, lit.y + 8, 1.8]),
    box("blue", [-board.x / 2, low, -3.2], [board.x, board.y, pcb]),
    // The pins are on the top edge of the small modules, and on the side of the large one.
    board.x < 50 ? box("room", [-5.1, low + board.y - 3, -5.7 - jumper], [10.2, 2.6, 2.5 + jumper])
                 : box("room", [-board.x / 2 + 0.5, -7.6, -5.7 - jumper], [2.6, 10.2, 2.5 + jumper]),
];

// Camera Module 2 or 3, looking up +z along the axis, with its ribbon leaving towards -y.
camera_holes = [for (x = [-10.5, 10.5], y = [0, 12.5]) [x, y]];
lens_above_board = 8.5;
camera = [
    box("green", [-12.5, -9.4, 0], [25, 23.9, 1.1]), box("steel", [-5.4, -5.4, 1.1], [10.8, 10.8, 4]),
    rod("black", [0, 0, 5.1], 6, lens_above_board - 5.1), box("black", [-10, -9.2, -2.8], [20, 5.6, 2.8]),
    box("room", [-8, -60, -2], [16, 50.8, 1]),
];

function square_tube(length) = [box("aluminium", [-tube / 2, -tube / 2, 0], [tube, tube, length])];

// Under a part whose outside is z = 0.
thumb_screw = [rod("steel", [0, 0, -5], 4, 10), rod("black", [0, 0, 5], 14, 6)];
screw_head = [rod("steel", [0, 0, 0], 5.5, 1.7)];

// One bar's worth, lying along +x.
leds = concat(
    [box("white", [0, -strip_width / 2, 0], [led_pitch * leds_per_bar, strip_width, 0.5])],
    [for (i = [0.5:leds_per_bar]) box("white", [i * led_pitch - 2.5, -2.5, 0.5], [5, 5, 1.6])]
);

module draw_blocks(blocks) for (block = blocks) if (block[0] != "room") color(css(block[0])) translate(block[2]) {
    if (block[1] == "box") cube(block[3]);
    else cylinder(d = block[3][0], h = block[3][1]);
}

function css(material) = material == "steel" || material == "aluminium" ? "silver" : material == "screen" ? "cyan" : material;
