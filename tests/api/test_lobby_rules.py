"""The lobby that a client of the first release is given."""

from tests.support.server import Server
from tests.support.tables import table

RULES = {
    "late": 'surrender = "late"',
    "early": 'surrender = "early", hole_card = "none"',
    "push": 'dealer_22 = "push"',
    "original": 'dealer_blackjack_takes = "original", hole_card = "none"',
    "early-ten": 'surrender = "early-ten", hole_card = "none"',
    "late-no-hole": 'surrender = "late", hole_card = "none"',
}


def test_it_leaves_out_just_the_rules_that_the_first_release_cannot_parse(tmp_path):
    config = "".join(f"{table(name)}rules = {{ {rules} }}\n" for name, rules in RULES.items())
    with Server(tmp_path, config) as server:

        def listed(query):
            return {each["id"] for each in server.http.get(f"/tables{query}").json()["tables"]}

        assert listed("") == {"late", "early", "push", "original"}
        assert listed("?game=blackjack") == listed("?game=all") == set(RULES)
