"""The operating system's randomness, for live shoes."""

import os
from array import array
from random import SystemRandom

_WORDS_AT_ONCE = 64


class BufferedSystemRandom(SystemRandom):
    """`random()` fetches many words in one system call, where a shuffle would make one a card."""

    def __init__(self) -> None:
        super().__init__()
        self._words = array("Q")

    def random(self) -> float:
        if not self._words:
            self._words.frombytes(os.urandom(_WORDS_AT_ONCE * self._words.itemsize))
        return (self._words.pop() >> 11) * 2.0**-53

    def getrandbits(self, k: int) -> int:
        # Without this, `Random` would build its integers from the 53 bits of `random`.
        return super().getrandbits(k)
