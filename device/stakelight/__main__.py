"""`python -m stakelight` is the `stakelight` command."""

from stakelight.cli import main

main()
