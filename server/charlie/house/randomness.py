"""The operating system's randomness, for live shoes."""

import os
from array import array
from itertools import chain, repeat
from operator import mul, rshift
from random import SystemRandom

_BYTES_AT_ONCE = 512


class BufferedSystemRandom(SystemRandom):
    """`random()` fetches many words in one system call, and runs no Python code for a card."""

    def __init__(self) -> None:
        super().__init__()
        words = chain.from_iterable(map(_words, repeat(_BYTES_AT_ONCE)))
        uniform = map(mul, map(rshift, words, repeat(11)), repeat(2.0**-53))
        self.random = uniform.__next__  # type: ignore[method-assign]


def _words(size: int) -> "array[int]":
    return array("Q", os.urandom(size))
