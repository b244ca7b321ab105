"""What a command prints with --json."""

import json


def json_of(command, *arguments):
    """Run it through the fixture `command`. It must succeed."""
    status, out, err = command(*arguments, "--json")
    assert status == 0, err
    return json.loads(out)
