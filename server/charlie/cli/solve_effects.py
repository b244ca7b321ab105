"""`charlie solve side-bet` and `charlie solve removal`."""

import secrets
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from charlie.blackjack.game.rules import Rules
from charlie.cli.options import AsJson, Preset, RuleChanges, Seed, rules_from
from charlie.cli.output import plugin_prints_aside, print_json, print_table, printable
from charlie.cli.solve_shoe import ShoeCounts, parse_shoe, print_setting
from charlie.core.errors import CharlieError, brief

if TYPE_CHECKING:
    from charlie.blackjack.plugins.first_cards import FirstCardsTable
    from charlie.blackjack.strategy.counts import Count

# Rarer counts are left to the JSON.
_LEAST_FREQUENCY_SHOWN = 0.0005


def side_bet(
    spec: Annotated[str, typer.Argument(metavar="SPEC", help="A side bet, as in 21+3:pays=9.")],
    count: Annotated[
        str, typer.Option(metavar="SPEC", help="A counting bot or a count file.")
    ] = "hi-lo",
    preset: Preset = None,
    rule: RuleChanges = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """A side bet's exact edge, its EV at each count, and the count from which to bet it."""
    rules = rules_from(preset, rule)
    if seed is None:
        seed = secrets.randbits(32)
    elif seed < 0:
        raise CharlieError(f"--seed takes a whole number from 0, not {seed}")
    from charlie.blackjack.solver import side_bets

    with plugin_prints_aside(as_json):
        counted, table = _count_of(count, rules), _table_of(spec, rules)
    rows = side_bets.evs_by_count(table, counted, rules, seed)
    bet_from, win = side_bets.best_trigger(rows)
    chances = side_bets.line_chances(table, rules.decks)
    answer = {
        "side_bet": spec,
        "ev": side_bets.edge_off_the_top(table, rules.decks),
        "lines": [{"line": n, "pays": table.paytable[n], "chance": p} for n, p in chances.items()],
        "count": count,
        "by_count": [asdict(row) for row in rows],
        "bet_from": bet_from,
        "win_per_100": 100 * win,
        "seed": seed,
    }
    if as_json:
        print_json(answer | {"rules": rules.to_dict()})
        return
    print_setting(rules, None)
    _print_side_bet(answer)


def removal(
    side_bet: Annotated[
        str | None, typer.Option(metavar="SPEC", help="A side bet, in place of the main game.")
    ] = None,
    preset: Preset = None,
    rule: RuleChanges = None,
    shoe: ShoeCounts = None,
    as_json: AsJson = False,
) -> None:
    """The change in EV when one card of each rank is removed."""
    rules, counts = rules_from(preset, rule), parse_shoe(shoe)
    if side_bet is None:
        from charlie.blackjack.solver.removal import removal_effects

        answer = {"effects": removal_effects(rules, counts)}
    elif counts is not None:
        raise CharlieError("--shoe has no suits or faces, so it cannot go with --side-bet")
    else:
        from charlie.blackjack.solver.side_bets import card_removal_effects, rank_removal_effects

        with plugin_prints_aside(as_json):
            by_card = card_removal_effects(_table_of(side_bet, rules), rules.decks)
        answer = {"effects": rank_removal_effects(by_card), "cards": by_card}
    if as_json:
        print_json(answer | {"rules": rules.to_dict()})
        return
    print_setting(rules, counts)
    rows = [[rank, f"{effect:+z.4%}"] for rank, effect in answer["effects"].items()]
    print_table([["Rank", "Effect"], *rows], "<>")
    print(printable(f"\nThe change in the EV of {side_bet or 'a round'} when one card is removed."))


def _table_of(spec: str, rules: Rules) -> "FirstCardsTable":
    from charlie.blackjack.plugins.registry import BlackjackRegistry
    from charlie.blackjack.solver.side_bets import table_of

    return table_of(BlackjackRegistry.discover().create_side_bet(spec), rules)


def _count_of(spec: str, rules: Rules) -> "Count":
    from charlie.blackjack.plugins.registry import BlackjackRegistry

    bot = BlackjackRegistry.discover().create_bot(spec)
    if not hasattr(bot, "system"):
        raise CharlieError(f"--count takes a counting bot or a count file, not {brief(spec)}")
    count: Count = bot.system(rules).count
    return count


def _print_side_bet(answer: dict[str, Any]) -> None:
    lines = [[each["line"], each["pays"], f"{each['chance']:.4%}"] for each in answer["lines"]]
    print_table([["Line", "Pays", "Chance"], *lines], "<>>")
    print(printable(f"\nOff the top, {answer['side_bet']} has an EV of {answer['ev']:+.4%}."))
    print(printable(f"\nBy {answer['count']}, over sampled shoes (seed {answer['seed']}):"))
    rows = [
        [f"{row['count']:+}", f"{row['frequency']:.2%}", f"{row['ev']:+.2%}", f"{row['se']:.2%}"]
        for row in answer["by_count"]
        if row["frequency"] >= _LEAST_FREQUENCY_SHOWN
    ]
    print_table([["Count", "Frequency", "EV", "SE"], *rows], ">>>>")
    if answer["bet_from"] is None:
        print("\nThere is no count from which it is worth betting.")
    else:
        print(
            f"\nBet it from {answer['bet_from']:+} (side_bets_from={answer['bet_from']}), "
            f"to win {answer['win_per_100']:.3g} stakes in 100 rounds dealt."
        )
