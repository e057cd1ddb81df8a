"""The scripts' layout: each game in its folder, and known elsewhere only through games/index.js."""

import re

from tests.needs import ROOT

SCRIPTS = ROOT / "device" / "stakelight" / "web" / "static" / "js"


def test_nothing_outside_a_games_folder_names_it():
    games = [folder for folder in (SCRIPTS / "games").iterdir() if folder.is_dir()]
    assert len(games) == 2
    for game in games:
        naming = re.compile(rf"""["'`]{game.name}["'`]|/{game.name}/\w+\.js|(GAMES|rules)\.{game.name}\b""")
        outside = [path for path in SCRIPTS.rglob("*.js") if game not in path.parents]
        assert [path for path in outside if naming.search(path.read_text("utf-8"))] == [SCRIPTS / "games" / "index.js"]
