"""Ctrl-C stops a command wherever it lands."""

import subprocess
import sys

import pytest

PROGRAM = """
import ctypes, gc, signal, sys, threading
from charlie.cli.main import app, main

signal.signal(signal.SIGINT, signal.default_int_handler)

def press(*_):
    signal.raise_signal(signal.SIGINT)

def in_a_collection():
    gc.callbacks.append(lambda *_: (gc.callbacks.clear(), press()))
    gc.collect()

def in_a_callback_from_c():
    ctypes.CFUNCTYPE(None)(press)()

def in_two_finalisers_running():
    class Pressing:
        __del__ = press
    class Slow:
        def __del__(self):
            threading.Event().wait()
    Pressing()
    Slow()

def in_a_callback_whose_library_then_fails():
    in_a_callback_from_c()
    raise RuntimeError("no compiled object yet")

def in_the_import_of_an_extension():
    try:
        press()
    except KeyboardInterrupt as error:
        raise ImportError("initialization failed") from error

@app.command()
def work(place: str):
    globals()[place]()
    threading.Event().wait()

main()
"""


@pytest.mark.parametrize(
    "place",
    [
        "in_a_collection",
        "in_a_callback_from_c",
        "in_two_finalisers_running",
        "in_a_callback_whose_library_then_fails",
        "in_the_import_of_an_extension",
    ],
)
def test_ctrl_c_is_not_lost(place):
    command = [sys.executable, "-c", PROGRAM, "work", place]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.strip()) == (130, "")
