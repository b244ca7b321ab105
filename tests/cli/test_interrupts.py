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


INSIDE_JAX = """
import signal, sys, threading
from charlie.cli.interrupts import ctrl_c_safe_for_jax
from charlie.cli.main import app, main

signal.signal(signal.SIGINT, signal.default_int_handler)
place = sys.argv.pop()

def press_there(frame, event, _):
    module = frame.f_globals.get("__name__", "")
    if frame.f_code.co_name.startswith(place) and module.startswith("jax"):
        sys.setprofile(None)
        signal.raise_signal(signal.SIGINT)
        print("put off", flush=True)

@app.command()
@ctrl_c_safe_for_jax()
def work():
    import jax
    sys.setprofile(press_there)
    jax.jit(lambda x: x + 1)(1)
    threading.Event().wait()

if sys.argv[1] == "train":
    sys.setprofile(press_there)
main()
"""


@pytest.mark.parametrize(
    "arguments",
    [
        "train mlp --out a.safetensors <module>",
        "train gru --out a.safetensors <module>",
        "work backend_compile",
    ],
)
def test_ctrl_c_waits_while_jax_loads_or_compiles(tmp_path, arguments):
    command = [sys.executable, "-c", INSIDE_JAX, *arguments.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=180)
    assert (done.returncode, done.stdout) == (130, "put off\n"), done.stderr
    assert "Traceback" not in done.stderr
