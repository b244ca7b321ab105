import sys
from importlib.metadata import EntryPoint, entry_points

import pytest

from charlie import Advisor
from charlie.blackjack.plugins.base import Bot, overrides
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.cli.scaffold import write_package
from charlie.plugin.errors import PluginError

TIMID = """
import charlie

class Timid(charlie.Bot):
    def __init__(self, limit=12, path=None):
        self.limit, self.path = limit, path

    def play(self, turn):
        return "stand"
"""


def hook(body, name="charlie_bots"):
    return f"{TIMID}\n@charlie.hookimpl\ndef {name}():\n    {body}\n"


@pytest.fixture
def discover(tmp_path, monkeypatch):
    def discover(source):
        (tmp_path / "outsider.py").write_text(source)
        monkeypatch.syspath_prepend(tmp_path)
        outsider = EntryPoint("an-outsider", "outsider", "charlie")
        return BlackjackRegistry.discover([outsider, *entry_points(group="charlie")])

    yield discover
    sys.modules.pop("outsider", None)


@pytest.fixture
def registry(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    return BlackjackRegistry.discover()


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("import no_such_module", "no_such_module"),
        ("raise SystemExit(3)", "SystemExit"),
        ("def (", "SyntaxError"),
        (TIMID, "no hooks"),
        (hook("return {}", "charlie_bot"), "did you mean 'charlie_bots'"),
        (hook("return 1 / 0"), "ZeroDivisionError"),
        (hook("return [Timid]"), "mapping"),
        (hook("pass"), "mapping"),
        (hook("return {'timid': Timid()}"), "class or function"),
        (hook("return {'a:b': Timid}"), "needs a name"),
        (hook("return {'basic': Timid}"), "charlie-blackjack has that name"),
        (hook("return {'x': lambda: 1 / 0}"), "ZeroDivisionError"),
        (hook("return {'x': charlie.Bot}"), "abstract"),
        (hook("return {'x': Timid}", "charlie_shoes"), "not a charlie.Shoe"),
    ],
)
def test_a_fault_is_listed_and_harms_no_other_plugin(discover, source, reason):
    registry = discover(source)
    working, (broken,) = registry.survey()
    assert reason in broken.reason
    assert {"basic", "scripted"} <= {entry.name for entry in working}
    assert type(registry.create_bot("basic")).__name__ == "Basic"


def test_an_unknown_name_mentions_broken_packages(discover):
    with pytest.raises(PluginError, match=r"did you mean 'basic'\?\n.*an-outsider.*no_such"):
        discover("import no_such_module").create_bot("basik")


def test_each_instance_is_fresh_and_has_its_own_options(discover):
    registry = discover(hook("return {'timid': Timid}"))
    first, second = (registry.create_bot("timid:limit=[1]") for _ in range(2))
    first.limit.append(2)
    assert second.limit == [1]
    assert isinstance(registry.create_advisor("timid"), Advisor)
    with pytest.raises(PluginError, match="did you mean 'limit'"):
        registry.create_bot("timid:limt=1")


def test_a_suffix_finds_its_loader(discover, tmp_path):
    registry = discover(hook("return {'.plan': Timid}"))
    path = tmp_path / "my.PLAN"
    path.touch()
    assert ".plan" not in registry.names(Kind.BOT)
    assert registry.create_bot(str(path)).path == path
    assert registry.create_advisor(f"{path}:limit=3").bot.limit == 3
    with pytest.raises(PluginError, match=r"no plugin reads 'my\.PLAN' as a shoe"):
        registry.create_shoe(str(path))


def test_a_python_file_may_import_its_neighbour(registry, tmp_path):
    (tmp_path / "timid_neighbour.py").write_text("LIMIT = 15")
    (tmp_path / "random.py").write_text(
        "from timid_neighbour import LIMIT" + TIMID.replace("12", "LIMIT")
    )
    assert registry.create_bot(f"{tmp_path}/random.py").limit == 15
    assert registry.create_bot(f"{tmp_path}/random.py:Timid:limit=9").limit == 9


@pytest.mark.parametrize(
    ("kind", "source", "suffix", "cause"),
    [
        (Kind.BOT, None, "", "no such file"),
        (Kind.BOT, "import sys; sys.exit()", "", "failed to import"),
        (Kind.BOT, TIMID, ":Timmid", "did you mean 'Timid'"),
        (Kind.BOT, TIMID + "class Bold(Timid): pass", "", "defines Timid, Bold"),
        (Kind.SHOE, TIMID, "", "no subclass of charlie.Shoe"),
        (Kind.SIDE_BET, "import charlie\nclass S(charlie.SideBet): winning_line = id", "", "view"),
    ],
)
def test_a_bad_file_names_its_cause(registry, tmp_path, kind, source, suffix, cause):
    if source:
        (tmp_path / "mine.py").write_text(source)
    with pytest.raises(PluginError, match=cause):
        registry.create(kind, f"{tmp_path}/mine.py{suffix}")


def test_a_method_counts_as_overridden_on_the_class_or_on_the_instance():
    class Plain(Bot):
        play = bet = staticmethod(print)

    bot = Plain()
    assert (overrides(bot, "bet"), overrides(bot, "observe")) == (True, False)
    bot.observe = [].append
    assert overrides(bot, "observe")
    assert not overrides(object(), "observe")


@pytest.mark.parametrize(
    ("member", "cause"),
    [
        ("async def insure(self, turn): return False", "`insure` is async"),
        ("async def observe(self, event): pass", "`observe` is async"),
        ("insure = False", "attribute `insure` hides the method"),
        ("bet = property(lambda self: [][0])", "attribute `bet` hides the method"),
    ],
)
def test_a_method_that_could_not_be_called_is_refused_at_once(registry, tmp_path, member, cause):
    (tmp_path / "mine.py").write_text(f"{TIMID}\n    {member}\n")
    with pytest.raises(PluginError, match=cause):
        registry.create_bot(str(tmp_path / "mine.py"))


def test_each_file_gets_the_helpers_beside_it(registry, tmp_path):
    for name in ("ann", "bob"):
        (tmp_path / name / "own_package").mkdir(parents=True)
        for helper in ("own_module.py", "own_package/__init__.py", "own_package/part.py"):
            (tmp_path / name / helper).write_text(f"OWNER = {name!r}")
        owners = "Timid.owners = {own_module.OWNER, own_package.OWNER, own_package.part.OWNER}"
        (tmp_path / name / "bot.py").write_text(
            f"import own_module, own_package.part\n{TIMID}\n{owners}"
        )
    for name in ("ann", "bob", "ann"):
        assert BlackjackRegistry().create_bot(str(tmp_path / name / "bot.py")).owners == {name}


def test_a_new_package_that_is_not_installed_yet_says_so(registry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_package(tmp_path / "my-bot", Kind.BOT)
    with pytest.raises(PluginError, match="install it with `pip install -e`"):
        registry.create_bot("my-bot")
