"""The Python names that programs rely on, and the arguments that all its functions share."""

import numpy as np
import pytest
from gymnasium.error import ResetNeeded

import charlie
import charlie.games
import charlie.gym
import charlie.testing
import charlie_briscola.gym
import charlie_client
import charlie_holdem
from charlie import Action, CharlieError, Rules
from charlie.blackjack.solver.cache import solved_game
from charlie.blackjack.strategy.chart_files import chart_csv
from charlie.toolkit import commands, compiling, models, plots

# Add to these freely. Removing or renaming one breaks someone's program.
PUBLIC = {
    charlie: """Action Advice Advisor Arena Bet Betting Bot Card CharlieError Chart Count Event
        FinishedRound Hand LearningTable Outcome Playbook PlaybookBot RegressorPlayer Rules Shoe
        SideBet SideBetView Simulation Turn arena events hookimpl parse_cards price read_chart
        score_chart simulate solve_chart solve_dealer solve_edge solve_graph solve_hand sweep
        write_chart""",
    charlie.events: """AutoplaySet AwaySet BetPlaced BettingOpened CardDealt Event HandClosed
        HandSettled HandSplit HoleRevealed InsuranceSettled Left Paused Played Renamed Restaked
        Resumed RoundEnded RoundStarted RoundVoided SeatHand Seated ShoeRevealed Shuffled
        SideBetSettled TurnOffered""",
    charlie.games: """Amounts BetLimits CENTS CardsHeld Decision DecisionOffered Event Game GameBot
        GameSettings GameTurn MAX_CHIPS Match MatchStarted Measure Move Moved Player QuickMatch
        Remark Result SeatSettled Secret SeenRound Table check_game held_face_down held_face_up""",
    charlie.toolkit: """BadRecord brief check_apart check_writable csv_text format_chips parse_toml
        require unknown write_atomically""",
    commands: """AsJson INTERRUPTED RuleChanges Seed ctrl_c_safe_for_jax parse_count print_json
        printable progress_bar rule_changes""",
    compiling: "compiled piece",
    models: "BadModel ModelFile check_model_path read_model write_model",
    plots: "label picture",
    charlie_briscola: "Bot Briscola Card DECK Turn simulate",
    charlie_briscola.gym: "ACTIONS BriscolaEnv observation_of",
    charlie_holdem: "Bot DECK Holdem Learner StrongLearner Turn equity run",
    charlie.testing: "advise bet deal insure play winning_line",
    charlie.gym: "ACTIONS CharlieEnv observation_of",
    charlie_client: """AdviceGiven BadToken BetRefused Client ClientError Disconnected
        GameConnection GameSnapshot GameTableInfo PlayRefused
        Player Refused SeatRefused Snapshot Summary Superseded TableConnection TableInfo TableView
        TournamentStatus TurnOver Unreachable YourBet YourTurn events run_bot""",
}
CHART = solved_game(Rules()).chart


@pytest.mark.parametrize("module", PUBLIC, ids=lambda module: module.__name__)
def test_the_public_names(module):
    assert sorted(module.__all__) == PUBLIC[module].split()
    assert [name for name in module.__all__ if not hasattr(module, name)] == []


@pytest.mark.parametrize("rules", ["single-deck", Rules.preset("single-deck").changes()])
def test_rules_are_given_the_same_way_everywhere(rules, tmp_path):
    (path := tmp_path / "chart.csv").write_text(
        chart_csv(CHART).replace("pair 4,H,H,H,P", "pair 4,H,H,H,Y/N")
    )
    uses = [
        charlie.solve_edge,
        charlie.solve_dealer,
        charlie.solve_chart,
        lambda rules: charlie.solve_hand("T 6", "T", rules),
        lambda rules: charlie.solve_graph("T 6", "T", rules, depth=1).to_dict(),
        lambda rules: charlie.score_chart(CHART, rules).ev,
        lambda rules: charlie.read_chart(path, rules),
        lambda rules: charlie.simulate("dealer", 1, rules=rules, engine="events").rules,
        lambda rules: charlie.arena("dealer", 1, rules=rules).rules,
        lambda rules: charlie.RegressorPlayer("linear", rules).rules,
        lambda rules: charlie.testing.deal("standard", rules=rules),
        lambda rules: charlie.gym.CharlieEnv(rules, seen=True).observation_space,
    ]
    for use in uses:
        assert use(rules) == use(Rules.preset("single-deck")) != use(None)
        with pytest.raises(CharlieError, match="did you mean 'vegas'"):
            use("vega")


def test_numpy_numbers_serve_as_pythons():
    def run(whole, real):
        rules = Rules(decks=whole(2), penetration=real(0.5))
        options = {"seed": whole(1), "min_bet": whole(10), "workers": whole(1), "rules": rules}
        result = charlie.simulate("dealer", real(50), side_bets={"21+3": whole(2)}, **options)
        return repr(result.to_dict() | {"seconds": 0})

    assert run(np.int64, np.float32) == run(int, float)
    assert charlie.Count(np.ones(10, int)) == charlie.Count([1] * 10)
    assert charlie.gym.CharlieEnv(bets=np.array([1, 4])).action_space.n == 9


def test_the_environment_takes_an_action_by_name():
    by_name, by_number = charlie.gym.CharlieEnv(), charlie.gym.CharlieEnv()
    for seed in range(10):
        by_name.reset(seed=seed)
        by_number.reset(seed=seed)
        assert str(by_name.step(Action.HIT)) == str(by_number.step(1))
    with pytest.raises(ResetNeeded):
        charlie.gym.CharlieEnv(render_mode="ansi").render()


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: charlie.score_chart("mine.csv"), "from read_chart"),
        (lambda: charlie.write_chart("mine.csv", CHART), "a chart is a charlie.Chart"),
        (lambda: charlie.Playbook("basic"), "a chart is a charlie.Chart"),
        (lambda: charlie.Playbook(CHART, count="hi-lo"), "count is a charlie.Count"),
        (lambda: charlie.Playbook(CHART, ramp=[5, 10]), "ramp is a mapping"),
        (lambda: charlie.solve_graph("T 6", "T", depth=1.5), "the depth must be"),
        (lambda: charlie.simulate(narrate=True), "narrate is a function"),
        (lambda: charlie.gym.CharlieEnv(bets=5), "bets lists whole numbers"),
        (lambda: charlie.gym.CharlieEnv().step("hti"), "did you mean 'hit'"),
    ],
)
def test_likely_mistakes_are_named(mistake, cause):
    with pytest.raises(CharlieError, match=cause):
        mistake()
