"""`python -m device` is the `stakelight` command."""

from device.cli import main

main()
