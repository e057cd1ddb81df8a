// The mast: two lengths of square tube, which can't twist, and three printed joints that each let go with thumb screws.
// The lens is over the origin, and the upright stands behind it, along +y.

bore = tube + slack;
joint_wall = 5.6;
joint = bore + 2 * joint_wall;
foot_plate = 5;
toe = 56;  // how far the foot reaches towards the mat
foot_height = 62;
elbow_height = 56;
elbow_socket = 40;
head_nose = 22;  // from the lens to the head's closed end
head_length = 48;
head_end = 8;
camera_posts = 5;
boom_length = reach - joint / 2 + head_nose - head_end - 1;

module joint_outline() chamfered([joint, joint], 4);

// A nut that drops in from inside the bore, and the hole for its screw. Both point along +x.
module nut_trap(across_flats, thickness, screw, from) rotate([0, 90, 0]) rotate(30) {
    between(from - 1, from + thickness) circle(d = (across_flats + slack) / cos(30), $fn = 6);
    between(from, from + 12) circle(d = screw + slack, $fn = 12);
}
module m4_trap() nut_trap(7, 3.3, 4, bore / 2);
function thumb_screw_at(frame) = ["thumb screw", frame * move([joint / 2, 0, 0]) * turn_y(90), thumb_screw];

foot_pads = [[-72, 14 - toe], [72, 14 - toe], [-26, 58], [26, 58]];
foot_screws = [20, 50];

module foot() difference() {
    union() {
        hull() for (at = foot_pads) translate(at) cylinder(r1 = 14, r2 = 12, h = foot_plate);
        between(1, foot_height) joint_outline();
        for (at = [foot_pads[0], foot_pads[1], [0, 54]]) hull() {
            between(1, foot_height - 14) translate(at / norm(at) * 14) circle(d = 6, $fn = 8);
            between(1, foot_plate) translate(at) circle(d = 6, $fn = 8);
        }
    }
    between(foot_plate, foot_height + 1) square(bore, center = true);
    for (z = foot_screws) translate([0, 0, z]) m4_trap();
}

// Printed upside down. The sleeve slides on the upright, and the socket points along -y.
elbow_screws = [[0, 0, 14], [0, 0, elbow_height - 12], [0, -joint / 2 - elbow_socket / 2, joint / 2]];

module elbow() difference() {
    union() {
        between(0, elbow_height) joint_outline();
        translate([0, 0, joint / 2]) rotate([90, 0, 0]) between(0, joint / 2 + elbow_socket) joint_outline();
        rotate([90, 0, 90]) between(-4, 4) polygon([[-14, 20], [-14, elbow_height], [-joint / 2, elbow_height], [-joint / 2 - elbow_socket + 4, joint - 1]]);
    }
    between(-1, elbow_height + 1) square(bore, center = true);
    translate([0, 0, joint / 2]) rotate([90, 0, 0]) between(joint / 2, 99) square(bore, center = true);
    for (at = elbow_screws) translate(at) m4_trap();
}

// Printed with the camera's posts upwards. A 1/4-20 nut in the closed end takes a tripod in place of the tube.
head_screw = [0, head_nose - head_length + 13, joint / 2];

module along_head() translate([0, head_nose, joint / 2]) rotate([90, 0, 0]) children();

module head() difference() {
    union() {
        along_head() between(0, head_length) joint_outline();
        between(joint - 1, joint + camera_posts) for (at = camera_holes) translate(at) circle(d = 4.4, $fn = 12);
    }
    along_head() between(head_end, 99) square(bore, center = true);
    between(joint - 2, 99) for (at = camera_holes) translate(at) circle(d = m2_pilot, $fn = 8);
    translate(head_screw) m4_trap();
    translate([0, head_nose - head_end, joint / 2]) rotate(90) nut_trap(11.1, head_end - 1.8, 6.35, 0);
}

function mast_layout(height) = let(
    top = height + lens_above_board + camera_posts + joint,
    stand = move([0, reach, 0]),
    elbow_frame = stand * move([0, 0, top]) * turn_y(180),
    head_frame = move([0, 0, top]) * turn_x(180)
) [
    ["foot", stand],
    ["upright", stand * move([0, 0, foot_plate]), square_tube(upright_length)],
    ["elbow", elbow_frame],
    ["boom", move([0, reach - joint / 2, top - joint / 2]) * turn_x(90), square_tube(boom_length)],
    ["head", head_frame],
    ["camera", head_frame * move([0, 0, joint + camera_posts]), camera],
    for (z = foot_screws) thumb_screw_at(stand * move([0, 0, z])),
    for (at = elbow_screws) thumb_screw_at(elbow_frame * move(at)),
    thumb_screw_at(head_frame * move(head_screw)),
];
