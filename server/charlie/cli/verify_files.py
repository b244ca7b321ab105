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
from charlie.core.contract import DEFAULT_GAME
from charlie.core.deal_proofs import DEAL_PROOF_VERSION, DealProof, DealWitness
from charlie.core.errors import CharlieError, brief
from charlie.core.events import RoundEnded, RoundVoided
from charlie.core.match_events import MATCH_EVENTS
from charlie.core.problems import explain
from charlie.core.scalars import plain_count
from charlie.files.atomic import write_atomically
from charlie.protocol.frames import FrameReader
from charlie.protocol.messages import GameSnapshot

AnyProof = Proof | DealProof

_VERSIONS = {Proof: PROOF_VERSION, DealProof: DEAL_PROOF_VERSION}
_ADAPTERS: dict[type, TypeAdapter[Any]] = {kind: TypeAdapter(kind) for kind in _VERSIONS}
_GUEST_GAME = FrameReader((*MATCH_EVENTS, RoundEnded, RoundVoided, GameSnapshot))


def save_proofs(path: Path, proofs: Sequence[AnyProof]) -> None:
    lines = [json.dumps({"version": _VERSIONS[type(p)], **asdict(p)}) + "\n" for p in proofs]
    write_atomically(path, "".join(lines).encode())


def read_proofs(file: str, shoes: Witness, deals: DealWitness) -> list[AnyProof]:
    """The proofs in a file, with those that the two witnesses make from its messages."""
    text = _text_of(file)
    # Some tools write every number with a point, as in 6.0.
    decoder, start = json.JSONDecoder(parse_float=lambda number: plain_count(float(number))), 0
    proofs: list[AnyProof] = []
    while start < len(text):
        if text[start].isspace():
            start += 1
            continue
        try:
            value, end = decoder.raw_decode(text, start)
            for item in value if isinstance(value, list) else [value]:
                proofs += _proofs_in(item, shoes, deals)
        except (ValueError, RecursionError, CharlieError) as error:
            place = error.pos if isinstance(error, json.JSONDecodeError) else start
            line = text.count("\n", 0, min(place, len(text.rstrip()))) + 1
            raise CharlieError(f"{file}, line {line}: {_cause(error)}") from None
        start = end
    if not (proofs or shoes.withheld or deals.withheld):
        raise CharlieError(
            f"{file} holds no proof, and no shoe both committed to and revealed, nor any such deal"
        )
    return proofs


def _text_of(file: str) -> str:
    try:
        data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
        return data.decode(json.detect_encoding(data))
    except OSError as error:
        raise CharlieError(f"cannot read {file!r}: {error.strerror}") from None
    except UnicodeError:
        raise CharlieError(f"{file} is not text") from None


def _proofs_in(item: Any, shoes: Witness, deals: DealWitness) -> Iterator[AnyProof]:
    if not isinstance(item, dict) or not item.keys() & {"type", "version"}:
        raise ValueError('this is neither a proof with a "version" nor a message with a "type"')
    if "type" not in item:
        kind = DealProof if item.keys() & {"seals", "openings"} else Proof
        if item["version"] != (known := _VERSIONS[kind]):
            raise ValueError(f"only version {known} is known, not {brief(item['version'])}")
        yield _ADAPTERS[kind].validate_json(json.dumps(item), strict=True)
    elif item["type"] != "snapshot":
        yield from _shoes_in(item, shoes)
        yield from _deals_in(item, deals)
    elif (
        isinstance(table := item.get("table"), dict)
        and table.get("game", DEFAULT_GAME) != DEFAULT_GAME
    ):
        yield from _deals_in(item, deals)
    else:
        yield from _shoes_in(item, shoes)


def _deals_in(item: dict[str, Any], witness: DealWitness) -> Iterator[DealProof]:
    for message in _GUEST_GAME.read_items([item]):
        if isinstance(message, GameSnapshot):
            message.state.log = _GUEST_GAME.read_items(message.state.log)
            proof = witness.join(message.state)
        else:
            proof = witness.see(message) if isinstance(message, Event) else None
        if proof:
            yield proof


def _shoes_in(item: dict[str, Any], witness: Witness) -> Iterator[Proof]:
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
