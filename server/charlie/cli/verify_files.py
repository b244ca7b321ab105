"""The files of `charlie verify`: proofs, and logs of a table's messages."""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from charlie.blackjack.game.events import Event
from charlie.blackjack.game.fairness import PROOF_VERSION, Proof
from charlie.blackjack.game.witness import Witness
from charlie.blackjack.protocol.frames import decode_frame
from charlie.blackjack.protocol.messages import Snapshot
from charlie.core.errors import CharlieError, brief
from charlie.core.problems import explain
from charlie.core.scalars import plain_count
from charlie.files.atomic import write_atomically

_PROOF = TypeAdapter(Proof)


def save_proofs(path: Path, proofs: Sequence[Proof]) -> None:
    lines = [json.dumps({"version": PROOF_VERSION, **asdict(proof)}) + "\n" for proof in proofs]
    write_atomically(path, "".join(lines).encode())


def read_proofs(file: str, witness: Witness) -> list[Proof]:
    """The proofs in a file, with those that `witness` makes from its messages."""
    text = _text_of(file)
    # Some tools write every number with a point, as in 6.0.
    decoder, start = json.JSONDecoder(parse_float=lambda number: plain_count(float(number))), 0
    proofs: list[Proof] = []
    while start < len(text):
        if text[start].isspace():
            start += 1
            continue
        try:
            value, end = decoder.raw_decode(text, start)
            for item in value if isinstance(value, list) else [value]:
                proofs += _proofs_in(item, witness)
        except (ValueError, RecursionError, CharlieError) as error:
            place = error.pos if isinstance(error, json.JSONDecodeError) else start
            line = text.count("\n", 0, min(place, len(text.rstrip()))) + 1
            raise CharlieError(f"{file}, line {line}: {_cause(error)}") from None
        start = end
    if not (proofs or witness.withheld):
        raise CharlieError(f"{file} holds no proof, and no shoe both committed to and revealed")
    return proofs


def _text_of(file: str) -> str:
    try:
        data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
        return data.decode(json.detect_encoding(data))
    except OSError as error:
        raise CharlieError(f"cannot read {file!r}: {error.strerror}") from None
    except UnicodeError:
        raise CharlieError(f"{file} is not text") from None


def _proofs_in(item: Any, witness: Witness) -> Iterator[Proof]:
    if not isinstance(item, dict) or not item.keys() & {"type", "version"}:
        raise ValueError('this is neither a proof with a "version" nor a message with a "type"')
    if "type" not in item:
        if item["version"] != PROOF_VERSION:
            raise ValueError(f"only version {PROOF_VERSION} is known, not {brief(item['version'])}")
        yield _PROOF.validate_json(json.dumps(item), strict=True)
        return
    for message in decode_frame(json.dumps([item])):
        if isinstance(message, Snapshot):
            witness.join(message.table.rules.decks, message.state)
        elif isinstance(message, Event) and (proof := witness.see(message)):
            proof.salt.encode()  # Half a surrogate pair is bad input, and cannot be hashed.
            yield proof


def _cause(error: Exception) -> str:
    if isinstance(error, ValidationError):
        return explain(error.errors())
    if isinstance(error, json.JSONDecodeError):
        return f"this is not JSON ({error.msg})"
    return "this is nested too deeply" if isinstance(error, RecursionError) else str(error)
