"""`stakelight prepare-card`: set a Raspberry Pi OS card up to install this release by itself."""

from pathlib import Path
from typing import Annotated

import typer


def prepare_card(
    drive: Annotated[
        Path, typer.Argument(metavar="DRIVE", help="The card's boot drive, which is called bootfs.", show_default=False)
    ],
) -> None:
    """Put this release on a Raspberry Pi OS card, for the Pi to install or upgrade to by itself."""
    from stakelight.install import boot_drive

    boot_drive.prepare(drive)
    print("The card is ready. Eject it, put it in the Pi, and switch on. The Pi needs the internet to install.")
    if boot_drive.has_booted(drive):
        print("Its campaigns and settings are kept.")
    elif not boot_drive.knows_wifi(drive):
        print("The card knows no Wi-Fi network, so plug the Pi into your router.")
    print(f"Its settings, such as for a 1.3 inch OLED, are in {drive / boot_drive.FOLDER / boot_drive.CONFIG}")
    print("http://HOST.local/ shows how far it is, where HOST is the name that you gave it in the Imager.")
    print("If it fails, the green light flashes fast, and stakelight-status.txt on this drive says why.")
