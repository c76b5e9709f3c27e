"""Runs the client's own tests under `node --test`, with the server's description of the rules."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from skipbo._engine.presets import describe_options
from skipbo._engine.rules import PRESET_NAMES, Rules


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name)
def test_under_node(path):
    presets = {
        name: {players: Rules.preset(name, players=players).to_dict() for players in range(2, 7)}
        for name in PRESET_NAMES
    }
    info = json.dumps({"presets": presets, "options": describe_options()})
    done = subprocess.run(
        ["node", "--test", path], env={**os.environ, "INFO": info}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout
