import codecs
import re

import pytest

from server import configuration
from server.home import CODE, Home
from world.core.config import Config, read_config
from world.core.errors import Refused

PLAIN = 'name = "Café Noir"\nregistration = false\ndefense_seconds = 90\nhostnames = ["mush.example.org"]\n'
MEANT = Config(name="Café Noir", registration=False, defense_seconds=90, hostnames=["mush.example.org"])


def read(home, content):
    home.config_file.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_config(home.config_file)


def test_the_commented_defaults_are_the_real_ones_and_name_every_setting(home):
    text = re.sub(r"(?m)^# (\w+ = )", r"\1", Home.default_config().decode())
    assert read(home, text) == read(home, "") == Config()
    assert set(re.findall(r"(?m)^(\w+) = ", text)) == set(Config.__struct_fields__) - {"options"}


def test_the_manual_names_every_setting():
    manual = (CODE / "docs/settings.md").read_text()
    assert [name for name in Config.__struct_fields__ if f"`{name}" not in manual and f"[{name}" not in manual] == []


@pytest.mark.parametrize(
    "saved",
    [
        PLAIN,
        codecs.BOM_UTF8 + PLAIN.encode(),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.encode("utf-16"),
        PLAIN.encode("cp1252"),
        PLAIN.replace("registration = false", '  Registration  =  " No " '),
        PLAIN.replace("defense_seconds = 90", 'Defence-Seconds = "90"'),
        PLAIN.replace('["mush.example.org"]', '" MUSH.example.org"'),
        PLAIN + 'ruleset = " Cinematic "',
    ],
)
def test_a_file_means_the_same_however_it_was_saved(home, saved):
    assert read(home, saved) == MEANT


def test_a_name_may_hold_joined_letters_and_emoji(home):
    name = "Gate \N{WOMAN}\N{ZERO WIDTH JOINER}\N{ARTIST PALETTE}"
    assert read(home, f'name = "{name}"').name == name


def test_house_options_keep_their_types(home):
    config = read(home, '[Options.Cinematic]\nA = " Mixed Case"\nb = 3\nc = true')
    assert config.options == {"cinematic": {"a": "mixed case", "b": 3, "c": True}}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name = Skirmush", "line 1"),
        ("name = “Skirmush”", "straight quotes"),
        ('nmae = "x"', "Did you mean name?"),
        ("zzz = 1", "The settings are name"),
        ('name = ""', "name must be from 1 to 60"),
        ('name = "a\\nb"', "name must be one line"),
        ("name = 7", "name must be one line of text"),
        ('registration = "maybe"', "registration must be true or false"),
        *((f"day_hours = {bad}", "day_hours must be a number above 0") for bad in ("0", "-1", "nan", "inf", "true")),
        ('day_hours = "1,5"', "day_hours must be a number"),
        ("backups_kept = 1.5", "backups_kept must be a whole number"),
        ('hostnames = ["https://mush.example.org/"]', "with no https://"),
        ("https_proxy = true", "needs the name that browsers use"),
        ('tls_key = "key.pem"', "set both or neither"),
        ("[options]\nx = 1", "[options.cinematic]"),
        ("[options.cinematic]\nx = [1]", "x in [options.cinematic] must be"),
        ('[options.cinematic]\nname = "Late"', "move it above"),
        ("defense_seconds = 1\ndefence_seconds = 2", "twice"),
    ],
)
def test_a_mistake_is_named_in_one_line(home, text, cause):
    with pytest.raises(Refused, match=r"^skirmush\.toml: [^\n]*$") as refusal:
        read(home, text)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('ruleset = "chess"', "chess"),
        ("[options.cinematic]\nflying_pigs = true", "flying_pigs"),
        ('extra_rulesets = ["no.such.module"]', "no.such.module"),
        ('tls_certificate = "gone.pem"\ntls_key = "gone.pem"', "gone.pem, which cannot be read"),
        ('tls_certificate = "skirmush.toml"\ntls_key = "skirmush.toml"', "must be a PEM certificate"),
    ],
)
@pytest.mark.parametrize("command", ["check", "start"])
def test_check_and_start_refuse_what_the_game_cannot_use(home, cli, command, text, cause):
    home.config_file.write_text(text)
    status, said = cli(command, home)
    assert status == 1
    assert said.startswith("skirmush.toml: ")
    assert cause in said
    assert not home.database.exists()


def test_check_reads_the_games_own_tables(home, cli):
    assert cli("check", home)[0] == 0
    (home.tables / "cinematic").mkdir()
    (home.tables / "cinematic/mine.toml").write_text("[weapons")
    status, said = cli("check", home)
    assert status == 1
    assert "mine.toml" in said


def test_a_bad_file_falls_back_on_the_last_good_one(home):
    for good in ("First", "Second"):
        home.config_file.write_text(f'name = "{good}"')
        assert configuration.working(home) == (Config(name=good), "")
    home.config_file.write_text('name = "Third"\nruleset = "chess"')
    config, mistake = configuration.working(home)
    assert config.name == "Second"
    assert "chess" in mistake
