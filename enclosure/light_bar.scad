// The light bar: holders that dovetail end to end and tilt the strip towards the players (-y), and diffusers that press
// into them and hold it down. A diffuser gives each LED a cell of its own, so that chips can be counted across a table.

bar_length = led_pitch * leds_per_bar;
bar_tilt = 38;
cell_wall = 1.2;
diffuser_width = strip_width + 1 + 2 * cell_wall;
diffuser_depth = 10;
diffuser_skin = 0.8;
channel_depth = 6;

// The channel's floor: the strip lies on z = 0, along +x.
channel = move([0, 13, 11]) * turn_x(bar_tilt);

module bar_tail(x, grow) between(-grow, 5 + grow) translate([x, 15]) dovetail(grow);

module holder() difference() {
    rim = diffuser_width / 2 + 2;
    union() {
        hull() {
            span([0, 0, 0], [bar_length, 28, 3]);
            multmatrix(channel) span([0, -rim, 0], [bar_length, rim, channel_depth]);
        }
        bar_tail(bar_length, 0);
    }
    // Tighter than `slack`, because friction is all that holds the diffuser.
    multmatrix(channel) span([-1, -diffuser_width / 2 - slack / 4, 0], [bar_length + 1, diffuser_width / 2 + slack / 4, 20]);
    bar_tail(0, slack / 2);
}

// Face down. The walls between cells stop short of the strip.
module diffuser() {
    module walls(across) difference() {
        translate([0.1, -diffuser_width / 2]) square([bar_length - 0.2, diffuser_width]);
        for (i = [0:leds_per_bar - 1])
            translate([i * led_pitch + across / 2, cell_wall - diffuser_width / 2]) square([led_pitch - across, strip_width + 1]);
    }
    between(0, diffuser_skin) hull() walls(cell_wall);
    between(0, diffuser_depth - 1.6) walls(cell_wall);
    between(0, diffuser_depth) walls(-1);
}

bar_layout = [for (i = [0:bars - 1]) let(at = move([(i - bars / 2) * bar_length, 0, 0])) each [
    ["holder", at],
    ["leds", at * channel, leds],
    ["diffuser", at * channel * move([0, 0, diffuser_depth]) * turn_x(180)],
]];
