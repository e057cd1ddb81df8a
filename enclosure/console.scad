// The console: a shell that prints face down, the floor that carries the boards, and a bezel for each size of OLED.
// x runs to the right, y to the back. Every opening for a plug runs out at the shell's rim, so the shell lifts off a wired floor.

floor_height = 3;
panel = 3;
corner = 5;
bevel = 2;
engraving = 0.6;
middle = [console_width, console_depth] / 2;

// The sloped face: z = 0 is its outside, x = 0 its middle, and y runs up the slope.
face = move([console_width / 2, 0, front_height]) * turn_x(slope);
shell_on_bed = turn_y(180) * turn_x(-slope) * move([-console_width / 2, 0, -front_height]);
shell_off_bed = face * turn_y(180);

key_rows = [[50, ["1", "2", "3", "4"]], [23, ["UNDO", "−", "+", "GO"]]];
function key_x(column) = (column - 1.5) * key_pitch;
screen_y = 93;
bezel_size = [94, 58];
bezel_thickness = 2;
bezel_opening = [78, 50];
bezel_screws = [for (x = [-1, 1], y = [-1, 1]) [x * 43, y * 23]];
buzzer_at = [36, 132];

pi_corner = [wall + 86.2, console_depth - wall - 1, floor_height + 5];
pi_frame = move(pi_corner) * turn_z(180);
nano_corner = [wall + 1, 65, floor_height + 8.5];
posts = [[5.8, 5.8], [console_width - 5.8, 5.8], [console_width - 5.8, console_depth - 5.8], [5.4, 36]];

module outline(inset) translate(middle) rounded([console_width, console_depth] - [2, 2] * inset, corner - inset);

// The outline, tilted to lie `below` the face.
module tilted(inset, below) multmatrix([[1, 0, 0, 0], [0, 1, 0, 0], [0, tan(slope), 1, front_height - below / cos(slope)]])
    between(-hair, 0) outline(inset);

module shell() multmatrix(shell_on_bed) difference() {
    union() {
        difference() {
            hull() {
                between(floor_height, floor_height + 1) outline(0);
                tilted(0, 1.6 * bevel);
                tilted(bevel, 0);
            }
            hull() {
                between(0, 1) outline(wall);
                tilted(wall, panel);
            }
        }
        for (at = posts) translate([at.x, at.y, floor_height])
            cylinder(d = 8, h = front_height + at.y * tan(slope) - floor_height - 1.9, $fn = 12);
        multmatrix(face) between(-panel - 5, -1) translate(buzzer_at) difference() {
            circle(d = buzzer_diameter + slack + 3);
            circle(d = buzzer_diameter + slack);
        }
    }
    between(0, floor_height + 12) for (at = posts) translate(at) circle(d = m3_pilot, $fn = 8);
    multmatrix(face) between(-panel - 1, 1) face_holes();
    multmatrix(face) between(-engraving, 1) lettering();
    wall_holes();
}

module face_holes() {
    for (row = key_rows, column = [0:3]) translate([key_x(column), row[0]]) circle(d = key_hole + slack);
    translate([0, screen_y]) {
        square(bezel_opening, center = true);
        for (at = bezel_screws) translate(at) circle(d = m3_clear, $fn = 12);
    }
    translate(buzzer_at) for (i = [-1:1]) translate([3 * i, 0]) square([1.5, i ? 6 : 9], center = true);
}

module lettering() {
    module word(words, size) text(words, size, font, halign = "center", valign = "center", $fn = 4);
    for (row = key_rows, column = [0:3]) let(label = row[1][column])
        translate([key_x(column), row[0] - 13.5]) word(label, label == "−" || label == "+" ? 5.5 : 4);
    translate([-10, buzzer_at.y]) word("STAKELIGHT", 7);
}

// In a wall's own plane: along the wall, then up.
module notch(from, to, top) translate([(from + to) / 2, 0]) chamfered([to - from, 2 * top], 2);
module vents(from, count, low, high) for (i = [0:count - 1]) translate([from + 5.5 * i, low]) square([2.4, high - low]);

module wall_holes() {
    module side(x) translate([x - 1, 0, 0]) rotate([90, 0, 90]) linear_extrude(wall + 2) children();
    board = pi_corner.z + pcb;
    side(0) {
        notch(pi_corner.y - 56.5, pi_corner.y + 0.5, board + 18.5);  // USB and Ethernet
        notch(nano_corner.y - 7, nano_corner.y + 7, nano_corner.z + 5.5);
        vents(pi_corner.y - 51, 9, 35, 50);
    }
    side(console_width - wall) {
        notch(pi_corner.y - 38, pi_corner.y - 8.5, board + 8);  // the card
        notch(nano_corner.y - 3, nano_corner.y + 3, floor_height + 5);  // the strip's lead
        vents(pi_corner.y - 51, 9, 26, 50);
    }
    translate([0, console_depth + 1, 0]) rotate([90, 0, 0]) linear_extrude(wall + 2) {
        notch(pi_corner.x - 61, pi_corner.x - 1.5, board + 9);  // power and HDMI
        translate([pi_corner.x - 50, 0]) square([3, 42]);  // the camera's ribbon, on edge
        vents(pi_corner.x - 39, 9, 30, 62);
    }
}

module console_floor() {
    module on_pi() translate([pi_corner.x, pi_corner.y]) rotate(180) children();
    module on_nano() translate([nano_corner.x, nano_corner.y]) children();
    // The Zero's other two holes would put posts among a larger Pi's soldered parts, so it stands on two.
    difference() {
        union() {
            between(0, floor_height) difference() {
                outline(0);
                for (at = posts) translate(at) circle(d = m3_clear, $fn = 12);
                on_pi() for (x = [12:6:54]) translate([x, 12]) square([2.4, 32]);
                on_pi() translate([-20, 23]) chamfered([44, 29], 3);  // a finger's way to the card
                on_nano() for (y = [-13, 13]) translate([22, y]) square([4, 2], center = true);  // a cable tie
            }
            between(1, pi_corner.z) on_pi() for (at = pi_holes) translate(at) circle(d = 5.6, $fn = 12);
            between(1, nano_corner.z) on_nano() for (y = [-8.5, 8.5]) translate([23.5, y]) square([47, 5], center = true);
            between(1, nano_corner.z + 3) on_nano() difference() {
                translate([0, -11]) square([nano_size.x + 3, 22]);
                square([2 * nano_size.x, nano_size.y] + [slack, slack], center = true);
            }
        }
        between(1, pi_corner.z + 1) on_pi() for (at = pi_holes) translate(at) circle(d = m25_pilot, $fn = 8);
    }
}

// Face down. Its frame passes through the shell and locates the module.
module bezel(kind) {
    board = kind[1] + [slack, slack];
    window = kind[2] + [3, 3];
    difference() {
        union() {
            hull() {
                between(0, hair) rounded(bezel_size - [1.6, 1.6], 3.2);
                between(1, bezel_thickness) rounded(bezel_size, 4);
            }
            between(1, bezel_thickness + 4) difference() {
                square(board + [3.2, 3.2], center = true);
                square(board, center = true);
            }
        }
        translate([0, kind[3]]) hull() {
            between(-hair, 0) square(window + [3, 3], center = true);
            between(bezel_thickness, bezel_thickness + hair) square(window, center = true);
        }
        between(-1, 9) for (at = bezel_screws) translate(at) circle(d = m3_clear, $fn = 12);
    }
}

function screen_layout(kind) = let(at = face * move([0, screen_y, 0])) [
    [str("bezel-", kind[0]), at * move([0, 0, bezel_thickness]) * turn_y(180)],
    ["oled", at * move([0, kind[3], 0]), oled(kind)],
    for (screw = bezel_screws) ["bezel screw", at * move([screw.x, screw.y, bezel_thickness]), screw_head],
];

function console_layout(pi, kind) = concat(screen_layout(kind), [
    ["shell", shell_off_bed],
    ["floor", in_place],
    ["pi", pi_frame, pi],
    ["nano", move(nano_corner), nano],
    ["buzzer", face * move([buzzer_at.x, buzzer_at.y, -panel]), buzzer],
    for (row = key_rows, column = [0:3]) let(label = row[1][column]) [
        "key", face * move([key_x(column), row[0], 0]),
        push_button(label == "GO" ? "lime" : label == "UNDO" ? "red" : "white", panel),
    ],
]);
