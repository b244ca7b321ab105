"""Commands that arrive in a burst, in fragments or padded keep their order and their limits."""

import json

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from tests.support.client import Client
from tests.support.server import Server
from tests.support.tables import table

CONFIG = "[limits]\nmessages_per_second = 200\nflood_messages = 0\nmessage_bytes = 256\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    config = CONFIG + table("main", bet_seconds=3600)
    with Server(tmp_path_factory.mktemp("commands"), config) as server:
        # While someone has yet to bet, the others can change their bets for ever.
        ditherer = Client.seated(server, "main")
        yield server
        ditherer.close()
        assert "Traceback" not in server.log


@pytest.fixture
def client(server):
    client = Client.seated(server, "main")
    yield client
    client.close()
    leaver = Client(server, "main", client.session)
    leaver.send("leave")
    leaver.until("left", seat=client.seat)
    leaver.close()


def bet(chips):
    return json.dumps({"type": "bet", "chips": chips})


def send_at_once(client, texts):
    frames = (Frame(Opcode.TEXT, text.encode()).serialize(mask=True) for text in texts)
    client.socket.socket.sendall(b"".join(frames))


def answers(client, count):
    heard = (client.until("bet_placed", "error") for _ in range(count))
    return [message.get("code") or message["chips"] for message in heard]


def test_answers_keep_the_order_of_their_questions(client):
    send_at_once(client, [bet(5), bet(1), bet(6), "{", bet(7), '{"type": "sit"}', bet(8)])
    assert answers(client, 7) == [5, "bad_bet", 6, "bad_message", 7, "already_seated", 8]


def test_more_bets_than_an_inbox_takes_at_once_all_arrive_in_order(client):
    send_at_once(client, map(bet, range(5, 155)))
    assert answers(client, 150) == list(range(5, 155))


def test_bets_count_against_the_rate_once_each(client):
    send_at_once(client, [bet(5)] * 1000)
    heard = answers(client, 1000)
    assert heard[:198] == [5] * 198
    assert "rate_limited" in heard


def test_a_bet_in_fragments_is_one_bet(client):
    client.socket.send([bet(5), " "])
    client.socket.send([bet(6), "x"])
    client.socket.send(bet(7))
    assert answers(client, 3) == [5, "bad_message", 7]


def test_a_padded_bet_is_too_large(client):
    client.socket.send(bet(5).ljust(256))
    client.socket.send(bet(6).ljust(257))
    assert answers(client, 2) == [5, "bad_message"]


def test_a_bet_that_is_not_utf_8_closes_its_socket(client):
    client.socket.send(b'{"type": "bet", "chips": 5, "side_bets": {"\xff": 1}}', text=True)
    with pytest.raises(ConnectionClosed, match="1007"):
        answers(client, 1)
