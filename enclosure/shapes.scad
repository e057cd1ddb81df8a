// Matrices, and the shapes that several parts use. Positions are matrices so that tools/enclosure can read them.

hair = 0.01;  // keeps a cut from ending exactly on a face
m2_pilot = 1.7;  // holes that a machine screw cuts its own thread in
m25_pilot = 2.2;
m3_pilot = 2.7;
m3_clear = 3.4;

function move(v) = [[1, 0, 0, v.x], [0, 1, 0, v.y], [0, 0, 1, v.z], [0, 0, 0, 1]];
function turn_x(a) = [[1, 0, 0, 0], [0, cos(a), -sin(a), 0], [0, sin(a), cos(a), 0], [0, 0, 0, 1]];
function turn_y(a) = [[cos(a), 0, sin(a), 0], [0, 1, 0, 0], [-sin(a), 0, cos(a), 0], [0, 0, 0, 1]];
function turn_z(a) = [[cos(a), -sin(a), 0, 0], [sin(a), cos(a), 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]];
in_place = move([0, 0, 0]);

// A box between two opposite corners.
module span(from, to) translate(from) cube(to - from);

// A rectangle about the origin.
module rounded(size, radius) offset(radius) square(size - [2, 2] * radius, center = true);

// A rectangle about the origin with its corners cut off.
module chamfered(size, cut) offset(delta = cut, chamfer = true) square(size - [2, 2] * cut, center = true);

module between(low, high) translate([0, 0, low]) linear_extrude(high - low) children();

// Points along +x from the origin. With `grow` it is the socket for that same tail.
module dovetail(grow = 0) offset(delta = grow) polygon([[-1, -2], [0, -2], [6, -4], [6, 4], [0, 2], [-1, 2]]);
