"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

ConfigFile = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help="The config file. Default: the service's, else your own."),
]
DataDir = Annotated[
    Path | None,
    typer.Option("--data-dir", metavar="DIR", help="The folder that holds the campaigns. Default: the config's."),
]
Port = Annotated[
    int | None,
    typer.Option("--port", min=0, max=65535, metavar="N", help="The page's port; 0 picks a free one."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON for scripts.")]
