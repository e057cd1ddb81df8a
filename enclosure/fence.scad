// The dice fence: four corners that dovetail around the mat. The wall is low and thin and leans outwards, to cast little shadow.

fence_wall = 1.6;
flange = 14;
flange_height = 4;

// The quarter with x and y positive. Its tail is on the long side, or with `tail_on_long` false, on the short one.
module fence_quarter(tail_on_long) {
    half = fence_inside / 2;
    spread = fence_height * tan(fence_lean);
    module rim(grow) rounded(fence_inside + [2, 2] * grow, 1 + grow);
    module funnel(grow, beyond) hull() {
        between(-beyond, hair) rim(grow);
        between(fence_height - hair, fence_height + beyond) rim(grow + spread);
    }
    module long_end(inwards) translate([0, half.y + 8.5]) rotate(inwards ? 0 : 180) children();
    module short_end(inwards) translate([half.x + 8.5, 0]) rotate(inwards ? 90 : -90) children();
    difference() {
        union() {
            intersection() {
                funnel(fence_wall, 0);
                cube(999);
            }
            between(0, flange_height) {
                intersection() {
                    rim(flange);
                    square(999);
                }
                if (tail_on_long) long_end(false) dovetail(); else short_end(false) dovetail();
            }
        }
        funnel(0, 1);
        between(-1, flange_height + hair) if (tail_on_long) short_end(true) dovetail(slack / 2); else long_end(true) dovetail(slack / 2);
    }
}

module fence_a() fence_quarter(true);
module fence_b() mirror([1, 0, 0]) fence_quarter(false);

fence_layout = [for (angle = [0, 180], name = ["fence-a", "fence-b"]) [name, turn_z(angle)]];
