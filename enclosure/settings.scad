// What a maker is likely to change. Everything is in millimetres and degrees.

slack = 0.4;           // added to every opening that must take something; raise it if your printer runs tight
font = "DejaVu Sans:style=Bold";

// The console
console_width = 108;
console_depth = 140;
front_height = 38;
slope = 15;
wall = 2.4;
key_hole = 12;         // the thread of a panel-mount push button
key_pitch = 23;
buzzer_diameter = 12;

// Each OLED module: its board, its lit area, and how far that area's middle is above the board's. Makers differ, so measure yours.
oleds = [
    ["0.96", [27.5, 28.0], [21.7, 10.9], 2.0],
    ["1.3",  [35.5, 33.7], [29.4, 14.7], 2.0],
    ["2.42", [72.0, 43.5], [55.0, 27.5], 2.5],
];

// The mast
tube = 20;             // the outside of the square tube; 19.05 for 3/4 inch
upright_length = 500;
reach = 182;           // from the middle of the upright to the lens
lens_height = 420;     // lens to table, for every game

// The strip
led_pitch = 1000 / 60;
leds_per_bar = 10;
bars = 3;
strip_width = 10;

// The dice fence. Its inside takes a sheet of A4 or of US Letter.
fence_inside = [298, 217];
fence_height = 20;
fence_lean = 20;       // outwards, so that most of its shadow falls on itself

$fn = 24;
