"""Makes the enclosure's STL files and pictures from its OpenSCAD source. Run by `make enclosure`."""
