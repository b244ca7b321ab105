"""One chart in the layouts of public repositories and printed cards."""

import re

import pytest

from charlie import Rules
from charlie.blackjack.strategy.chart import UPCARDS, BadChart
from charlie.blackjack.strategy.chart_files import read_chart
from tests.support.charts import (
    CHART,
    KINDS,
    PLAIN,
    abreast,
    save_workbook,
    tables,
    text_of,
)

ROWS = [line.split(",") for line in PLAIN.splitlines()]
NO_SURRENDER = PLAIN.replace("Rh", "H")
HEADER = ",".join(UPCARDS)


def recoded(codes, rows=ROWS):
    return text_of([[codes.get(cell, cell) for cell in row] for row in rows])


def stacked(parts, separator=","):
    return "\n".join(text_of(part, separator) for part in parts)


def markdown(rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in [rows[0], [":-:"] * 11, *rows[1:]])


def value_of(name):
    return {"A": 11, "T": 10}.get(name) or int(name)


@pytest.mark.parametrize("stand", ["ST", "Stand", "stay", "STD"])
def test_s_splits_where_stand_has_another_spelling(read, stand):
    assert read(recoded({"S": stand, "P": "S"})) == CHART
    assert "S is read as split" in read.notes[0]


def test_s_stands_beside_p_in_a_table_of_pairs(read):
    assert read(recoded({"S": "Stand"}, ROWS[:25]) + text_of(ROWS[25:])) == CHART
    assert "both 'Stand' and 'S'" in read.notes[0]


def test_s_beside_both_stand_and_split_is_refused(read):
    with pytest.raises(BadChart, match="S is unclear"):
        read(recoded({"S": "ST"}).replace("pair 9,P", "pair 9,S"))


def test_a_chart_that_never_splits_aces_or_eights_gets_a_note(read):
    read(recoded({"P": "S"}))
    assert "never splits aces or eights" in read.notes[0]


def long_form(line):
    return "".join(
        line(*label.split(), up, code) + "\n"
        for label, *codes in ROWS[1:]
        for up, code in zip(UPCARDS, codes, strict=True)
    )


def as_cards(kind, name):
    return {"hard": name, "pair": f"{name},{name}"}.get(kind) or f"A,{int(name) - 11}"


def with_flags(kind, name, up, code):
    total = name if kind != "pair" else 12 if name == "A" else 2 * value_of(name)
    return f"{total},{kind == 'soft' or name == 'A'},{kind == 'pair'},{value_of(up)},{code}"


LONG_FORMS = {
    "kind,total,upcard,play": "{},{},{},{}".format,
    "": "{},{},{},{}".format,
    "My chart\n\nAction;Dealer;Hand;EV": "{3};{2};{0} {1};-0,25".format,
    "dealer_card\tplayer_total\thand_type\tmove": lambda k, n, u, c: f"{u}\t{n}\t{k[0]}\t{c}",
    "hand,dealer,action": lambda k, n, u, c: f"{as_cards(k, n)},{u},{c}",
    "Hands": lambda k, n, u, c: f'{u},"{as_cards(k, n)}",{c}',
    "player_sum,is_soft,is_pair,dealer,action": with_flags,
    "play,upcard,total,kind": "{3},{2},{1},{0}".format,
    "kind total upcard play": "{} {} {} {}".format,
    "| Hand | Upcard | Play |\n|---|---|---|": "| **{} {}** | {} | {} |".format,
    "hand,upcard,play,comment": "{} {},{},{},".format,
}


@pytest.mark.parametrize("header", LONG_FORMS)
def test_long_form(read, header):
    assert read(f"{header}\n{long_form(LONG_FORMS[header])}") == CHART


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        ("", "hard 19 has no play against 5"),
        ("hard,19,5,Z", "line 144, cell 4: unknown code 'Z'"),
        ("hard,19,55,S", "line 144, cell 3: unknown upcard '55'"),
        ("hard,91,5,S", "line 144, cell 2: unknown row label '91'"),
        ("sotf,19,5,S", "line 144, cell 1: unknown kind of hand 'sotf'"),
        ("hard,19,5,S\nhard,19,5,H", "line 145, cell 4: .* conflict"),
    ],
)
def test_faults_in_long_form(read, new, cause):
    with pytest.raises(BadChart, match=cause):
        read(long_form("{},{},{},{}".format).replace("hard,19,5,S", new))


@pytest.mark.parametrize("filler", ["H", "S", "-", "", "0"])
def test_filler_rows(read, filler):
    hard, soft, pairs = tables("bare")
    for table, low in ((hard, 4), (soft, 12)):
        table[1:1] = [[str(total), *[filler] * 10] for total in range(low)]
        table += [["21", *"S" * 10], *([str(total), *[filler] * 10] for total in range(22, 32))]
    assert read(stacked([hard, soft, pairs])) == CHART


def test_filler_rows_where_s_means_soft(read):
    filler = text_of([[f"s{total}", *"H" * 10] for total in range(1, 12)])
    assert read(stacked(tables("letters")) + filler) == CHART


def relabelled(hard, soft, pair):
    names = {
        "hard": lambda n: hard.format(n=n, rest=int(n) - 10),
        "soft": lambda n: soft.format(n=n, rest=int(n) - 11),
        "pair": lambda c: pair.format(c=c, n=12 if c == "A" else 2 * value_of(c)),
    }
    rows = [[names[row[0][:4]](row[0][5:]), *row[1:]] for row in ROWS[1:]]
    return [ROWS[0], *rows]


@pytest.mark.parametrize("separator", [",", ";", "  "])
@pytest.mark.parametrize(
    "labels",
    [
        ("{n}", "{n} (A,{rest})", "{c},{c} ({n})"),
        ("{n} (hard)", "A,{rest} ({n})", "{n} ({c},{c})"),
        ("H{n} (hard {n})", "soft {n} [A{rest}]", "pair {c} ({c}-{c})"),
        ("{n}", "A{rest} (soft {n})", "{c}{c} (pair)"),
        ("{n}", "{n}S", "{c}-{c}"),
        ("{n}h", "{n}s", "{c}p"),
        ("{n}-H", "{n}_S", "{c},{c}"),
        ("{n} (H)", "{n} (S)", "{c} (P)"),
    ],
    ids=" ".join,
)
def test_glosses_and_suffixes(read, labels, separator):
    assert read(text_of(relabelled(*labels), separator)) == CHART


def test_a_suffix_after_a_space(read):
    assert read(text_of(relabelled("{n} H", "{n} S", "{c}{c}"))) == CHART


def test_a_hard_total_glossed_with_its_cards(read):
    assert read(PLAIN.replace("hard 16", "16 (10-6)").replace("hard 20", "20 (T-T)")) == CHART


@pytest.mark.parametrize("label", ["18 (A-6)", "soft 18 (3+ cards)", "A7 (hard 18)"])
def test_a_gloss_that_disagrees_is_refused(read, label):
    with pytest.raises(BadChart, match=f"unknown row label '{re.escape(label)}'"):
        read(PLAIN.replace("soft 18", label))


NOTES = [
    "Notes\n1,Surrender\n2,Split\n3,Double\n4,Hit\n5,Stand\n",
    "16,Surrender,otherwise,hit\n21,Blackjack\nA,Ace\n10,Ten,Jack,Queen,King\n",
    "1 Surrender\n4 Double\n",
    "21\n",
    "1,Double if you may,and if not,then hit,as ever,at any table,with any shoe\n",
]


@pytest.mark.parametrize("notes", NOTES)
def test_notes_that_begin_like_rows(read, notes):
    assert read(f"{PLAIN}\n{notes}") == CHART
    assert read(f"{stacked(tables('bare'))}\n{notes}") == CHART
    assert read(f"{notes}\n{PLAIN}") == CHART
    assert read(f"Late surrender\n{PLAIN}\n{notes}") == CHART
    assert read(f"{NO_SURRENDER}\n{text_of(surrender_table('R', ''))}\n{notes}") == CHART


@pytest.mark.parametrize("row", ["hard 19,H", "hard 19,H,H,H", "hard 19" + ",0" * 10])
def test_a_broken_row_in_a_table_is_no_note(read, row):
    with pytest.raises(BadChart, match="line 16"):
        read(PLAIN.replace("hard 19" + ",S" * 10, row))


@pytest.mark.parametrize(("code", "otherwise"), [("Pd", "Dh"), ("P/D", "Dh"), ("ps", "S")])
def test_splits_that_need_doubling_afterwards(read, code, otherwise):
    text = PLAIN.replace("pair 4,H,H,H,P", f"pair 4,H,H,H,{code}")
    assert read(text, rules=Rules()) == CHART
    assert read(text, rules=Rules(double_after_split=False)).pairs[4][3] == otherwise


@pytest.mark.parametrize("number", ["0.134", "13.4%", "-0.5", "14", "1", "1.2e-05"])
def test_a_table_of_numbers(read, tmp_path, number):
    odds = [["Dealer ends on", *UPCARDS]]
    odds += [[total, *[number] * 10] for total in ("17", "18", "19", "20", "21", "Bust")]
    for parts in ([odds, ROWS], [ROWS, odds]):
        assert read(stacked(parts)) == read(text_of(abreast(parts))) == CHART
    assert read(stacked([*tables("bare"), odds])) == CHART
    assert read_chart(save_workbook(tmp_path / "c.xlsx", {"Odds": odds, "Chart": ROWS})) == CHART


@pytest.mark.parametrize(
    "mark", ["{}", "**{}**", "*{}*", "__{}__", "`{}`", "<b>{}</b>", "**_{}_**"]
)
@pytest.mark.parametrize("style", ["bare", "commas"])
def test_markdown(read, mark, style):
    text = "# Six decks, late surrender\n"
    for table in tables(style):
        rows = [[mark.format(cell) for cell in row] for row in table]
        text += f"\n## {rows[0][0]}\n\n" + markdown([["Hand", *rows[0][1:]], *rows[1:]])
    assert read(text) == CHART


def surrender_table(yes, no, upcards=UPCARDS):
    marked = {"14": "", "15": "T", "16 (not 8-8)": "9TA", "8,8": ""}
    rows = [[hand, *(yes if up in ups else no for up in upcards)] for hand, ups in marked.items()]
    return [["Late surrender", *upcards], *rows]


@pytest.mark.parametrize(
    ("yes", "no"),
    [("SUR", ""), ("Y", "N"), ("R", "-"), ("X", ""), ("Rh", "H"), ("S", ""), ("Yes", "")],
)
@pytest.mark.parametrize("upcards", [UPCARDS, "9TA"])
def test_a_surrender_table(read, tmp_path, yes, no, upcards):
    table = surrender_table(yes, no, upcards)
    rest = [[[cell.replace("Rh", "H") for cell in row] for row in part] for part in tables("bare")]
    headless = [["Hand", *upcards], *table[1:]]
    assert read(stacked([*rest, table], ";")) == CHART
    assert "where to surrender" in read.notes[0]
    assert read(f"{text_of(table, ';')}\n{NO_SURRENDER.replace(',', ';')}") == CHART
    assert read(f"6 decks, late surrender\n{stacked([*rest, table])}") == CHART
    assert read(text_of(abreast([*rest, table]), "\t")) == CHART
    assert read("".join(map(markdown, rest)) + f"## Surrender\n{markdown(headless)}") == CHART
    sheets = dict(zip((*KINDS, "Surrender"), (*rest, headless), strict=True))
    assert read_chart(save_workbook(tmp_path / "c.xlsx", sheets)) == CHART
    (tmp_path / "folder").mkdir()
    for name, rows in sheets.items():
        (tmp_path / "folder" / f"{name}.csv").write_text(text_of(rows))
    assert read_chart(tmp_path / "folder") == CHART


def test_a_surrendered_cell_falls_back_to_its_own_play(read):
    chart = read(f"{PLAIN}\n,{HEADER}\n17{',' * 10}R\npair 8{',' * 10}R\n")
    assert (chart.hard[17][-1], chart.pairs[8][-1]) == ("Rs", "Rp")


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("Surrender,9,T,A\n16,R,maybe,R", "unknown mark 'maybe'"),
        ("Surrender,9,T,A\n16*,R,R,R", "unknown row label '16\\*'"),
        ("Surrender,9,T,A\n16,H,S,S", "stand or surrender"),
        (f"Surrender {' '.join(UPCARDS)}\n15                 R", "only 1 of its 10"),
    ],
)
def test_faults_in_a_surrender_table(read, table, cause):
    with pytest.raises(BadChart, match=cause):
        read(f"{NO_SURRENDER}\n{table}\n")


def test_a_title_that_speaks_of_surrender_hides_no_fault(read):
    with pytest.raises(BadChart, match="line 10, cell 2: no play"):
        read("Late surrender\n" + PLAIN.replace("hard 12,H", "hard 12,"))
