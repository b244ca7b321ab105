"""`charlie lab`"""

import logging
from typing import Annotated

import typer


def lab(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free port.")] = 8001,
) -> None:
    """Open a workbench in the browser, to evolve, solve and simulate."""
    from charlie.lab.server import serve

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    serve(port, _announce)


def _announce(url: str) -> None:
    print(f"The lab is open at {url} (Ctrl-C closes it)", flush=True)
