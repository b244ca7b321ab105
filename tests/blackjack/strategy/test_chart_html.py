from xml.etree import ElementTree

from charlie import Rules
from charlie.blackjack.solver.cache import solved_game


def test_a_notebook_gets_every_table_of_a_chart():
    chart = solved_game(Rules.preset("charlie")).chart
    page = ElementTree.fromstring(f"<div>{chart._repr_html_()}</div>")
    tables = {
        table[0].text: {row[0].text: tuple(cell.text for cell in row[1:]) for row in table[2:]}
        for table in page.iter("table")
    }
    assert tables["Hard totals"]["16"] == chart.hard[16]
    assert tables["Pairs"]["A,A"] == chart.pairs[1]
    assert tables["Hard totals, 4 cards"]["16"] == chart.by_cards["hard", 16, 4]
