"""The `stakelight` command. Each command's module imports what is heavy inside its functions, to start quickly."""

import io
import sys
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

from stakelight.base.errors import StakelightError
from stakelight.cli import box, campaigns, cards, check, doctor, flash, games, prepare_card, total, watch

BAD_INPUT = 2

app = typer.Typer(
    name="stakelight",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    # Plain help is quicker to print, and square brackets in a user's words stay what they are.
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)

# The help lists the commands in this order: one line each, as app.command("name")(module.function).
app.command("sim")(box.sim)
app.command("play")(box.play)
app.command("run")(box.run)
app.command("read")(cards.read)
app.command("watch")(watch.watch)
app.command("mat")(cards.mat)
app.command("resolve")(games.resolve)
app.command("hand")(games.hand)
app.command("roll")(games.roll)
app.command("odds")(games.odds)
app.command("total", context_settings={"ignore_unknown_options": True})(total.total)  # -1+d20 is a roll
app.command("check")(check.check)
app.command("export")(campaigns.export)
app.command("import")(campaigns.restore)
app.command("recap")(campaigns.recap)
app.command("prepare-card")(prepare_card.prepare_card)
app.command("doctor")(doctor.doctor)
app.command("flash")(flash.flash)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"stakelight {version('stakelight')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """A box beside a real deck that reads cards, rolls dice and keeps the stakes. Try `stakelight sim` or `play`."""


def main(args: Sequence[str] | None = None) -> NoReturn:
    """Run one command and exit. A mistake the user can mend is one message and status 2, never a traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal that cannot show a name or a suit sign must not stop the command.
            stream.reconfigure(errors="backslashreplace")
    try:
        app(args, prog_name="stakelight")
    except StakelightError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    sys.exit(0)
