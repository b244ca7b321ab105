"""A separate package, installed by pip."""

import json
import os
import subprocess
import sys
from zipfile import ZipFile

import pytest

FILES = {
    "timid.py": """
import charlie

class Timid(charlie.Bot):
    def play(self, turn):
        print("thinking")
        return charlie.Action.STAND

@charlie.hookimpl
def charlie_bots():
    return {"timid": Timid}
""",
    "cracked.py": "raise RuntimeError('no licence')",
    "timid-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: timid\nVersion: 1\n",
    "timid-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "timid-1.dist-info/entry_points.txt": "[charlie]\ncracked = cracked\ntimid = timid\n",
    "timid-1.dist-info/RECORD": "",
}


@pytest.fixture(scope="module")
def charlie_json(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    wheel, site = folder / "timid-1-py3-none-any.whl", folder / "site"
    with ZipFile(wheel, "w") as archive:
        for name, text in FILES.items():
            archive.writestr(name, text)
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-index", "--target", site, wheel]
    subprocess.run(pip, check=True)

    def run(*args):
        command = [sys.executable, "-m", "charlie", *args, "--json"]
        return json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": site}))

    return run


def test_its_bot_plays(charlie_json):
    shoe = "scripted:cards=T T 2 7"
    result = charlie_json("simulate", "--bot", "timid", "--rounds", "4", "--shoe-plugin", shoe)
    assert (result["seats"][0]["bot"], result["seats"][0]["net_cents"]) == ("timid", -2000)


def test_its_broken_module_is_listed(charlie_json):
    listing = charlie_json("plugins", "list")
    assert ("bot", "timid") in [(plugin["kind"], plugin["name"]) for plugin in listing["plugins"]]
    reason = "failed to import: RuntimeError: no licence"
    assert listing["broken"] == [{"name": "cracked", "reason": reason}]
