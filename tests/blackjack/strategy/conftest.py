import pytest

from charlie.blackjack.strategy.chart_files import read_chart


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", rules=None):
        (tmp_path / "my.csv").write_bytes(text.encode(encoding))
        return read_chart(tmp_path / "my.csv", rules, notes=read.notes.append)

    read.notes = []
    return read
