"""Reading the frames of a blackjack table."""

from charlie.blackjack.game.events import EVENT_TYPES
from charlie.blackjack.protocol.messages import AdviceGiven, Snapshot
from charlie.protocol.frames import FrameReader
from charlie.protocol.messages import Error, Pong, Superseded

MESSAGE_TYPES = (Snapshot, AdviceGiven, Pong, Superseded, Error)

READER = FrameReader((*EVENT_TYPES, *MESSAGE_TYPES))
ADAPTERS = READER.adapters
decode_frame = READER.read
