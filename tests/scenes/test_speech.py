"""Speech as people with years of PennMUSH and TinyMUX expect it."""

from evennia.utils.create import create_object

from world.present.markup import TRACKER_MARK, resembles_mark

# What Ann types, and what the whole room then reads.
SEEN_BY_ALL = {
    "pose waves.": "Ann waves.",
    ":waves.": "Ann waves.",
    "POSE Waves.": "Ann Waves.",
    ";'s hat falls.": "Ann's hat falls.",
    "pose/nospace , alone, waits.": "Ann, alone, waits.",
    "@emit Rain falls.": "Rain falls.",
    "\\Rain falls.": "Rain falls.",
    "\\\\Rain falls.": "Rain falls.",
    ":one%rtwo": "Ann one\ntwo",
    "@emit %tone%b%btwo": "\tone  two",
    ":is %xrred%xn and %cggreen": "Ann is red and green",
    ":is 100%% sure.": "Ann is 100% sure.",
    ":is 100% sure.": "Ann is 100% sure.",
    ":grins :-}": "Ann grins :-}",
    ":grins :{": "Ann grins :{",
    ":writes a|b and x|y |red": "Ann writes a|b and x|y |red",
    ":reads {sign} and [note]": "Ann reads {sign} and [note]",
    ":cheers \\o/": "Ann cheers \\o/",
    ":/o/ a=b, c-2": "Ann /o/ a=b, c-2",
    ":rolls $random(1,9) <b>": "Ann rolls $random(1,9) <b>",
    ":beeps\x07\x1b[2J.": "Ann beeps[2J.",
    "pose/noeval types %r and 5%%": "Ann types %r and 5%%",
    ":is \u202ebackward\u2066.": "Ann is backward.",
    "ooc brb": '<OOC> Ann says, "brb"',
    "ooc :nods.": "<OOC> Ann nods.",
    "ooc ;'s back.": "<OOC> Ann's back.",
}
# In order: what Ann types, then what Ann, Bob and Cyd read.
CONVERSATION = [
    ("say hello", 'You say, "hello"', 'Ann says, "hello"', 'Ann says, "hello"'),
    ('"hello', 'You say, "hello"', 'Ann says, "hello"', 'Ann says, "hello"'),
    ("“hello”", 'You say, "hello"', 'Ann says, "hello"', 'Ann says, "hello"'),
    ("page Bob=hi", "You paged Bob with 'hi'", "Ann pages: hi", ""),
    ("page Cyd is so annoying", "You paged Bob with 'Cyd is so annoying'", "Ann pages: Cyd is so annoying", ""),
    ("page =1+1=2", "You paged Bob with '1+1=2'", "Ann pages: 1+1=2", ""),
    ("p Bob=:waves.", "Long distance to Bob: Ann waves.", "From afar, Ann waves.", ""),
    ("p b=;'s off.", "Long distance to Bob: Ann's off.", "From afar, Ann's off.", ""),
    ("page Bob Cyd=both", "You paged (Bob, Cyd) with 'both'", *["To (Bob, Cyd), Ann pages: both"] * 2),
    ("p :nods.", "Long distance to (Bob, Cyd): Ann nods.", *["From afar, to (Bob, Cyd): Ann nods."] * 2),
    ("page", "You last paged Bob and Cyd.", "", ""),
    ("whisper Bob=psst", 'You whisper "psst" to Bob.', 'Ann whispers "psst"', ""),
    ("w *bob=psst", 'You whisper "psst" to Bob.', 'Ann whispers "psst"', ""),
    ("whisper Bob=:winks.", 'Bob senses "Ann winks."', "You sense Ann winks.", ""),
    ("@pemit Cyd=A chill.", "You emit to Cyd: A chill.", "", "A chill."),
    ("think hm", "hm", "", ""),
    ("@@ x", "", "", ""),
    ("IDLE", "", "", ""),
]
AWKWARD = "a|b |r |/ {x} {{y}} $f(1) <i> \\ [z]"
FORGERIES = [f"{start}{TRACKER_MARK} Bob is dead." for start in ("", "x%r", "x%r%b%xr", "x|/")]
# What Ann types, and what Bob must then type to see it.
WAYS_TO_WRITE = [
    *((f"{start}#", "") for start in ("say ", ":", ";", "@emit ", "ooc ", "ooc :", "+pub ", "+pub :")),
    *((f"{command} Bob=#", "") for command in ("page", "whisper", "@pemit")),
    ("@emit #", "+recap 1"),
    ("+pub #", "pub last 1"),
    ("@desc me=#", "look Ann"),
    ("@doing #", "+who"),
    ("+finger/set Note=#", "+finger Ann"),
    ("@mail Bob=Hi/#", "@mail 1"),
    ("+scene/title #", "+scene"),
    ("+scene/title #", "+scene/export"),
]


def test_the_room_reads_what_was_typed(trio):
    ann, bob, _ = trio
    for typed, seen in SEEN_BY_ALL.items():
        assert (ann.type(typed), bob.heard()) == (seen, seen), typed


def test_each_listener_gets_their_own_wording(trio):
    ann, bob, cyd = trio
    for typed, *seen in CONVERSATION:
        assert [ann.type(typed), bob.heard(), cyd.heard()] == seen, typed


def _shown_every_way(ann, bob, text):
    ann.type("+scene/start Test")
    for writing, reading in WAYS_TO_WRITE:
        bob.type("@mail/delete 1")
        ann.type(writing.replace("#", text))
        yield writing, bob.type(reading) if reading else bob.heard()


def test_text_stays_text_everywhere(trio, channels):
    for writing, shown in _shown_every_way(*trio[:2], AWKWARD):
        assert AWKWARD in shown, writing


def test_nothing_forges_the_tracker(trio, channels):
    for forgery in FORGERIES:
        for writing, shown in _shown_every_way(*trio[:2], forgery):
            assert "Bob is dead" in shown, (writing, forgery)
            assert not any(map(resembles_mark, shown.split("\n"))), (writing, forgery)


def test_names_of_people_rooms_and_things_stay_text(game):
    room = game.make_room(f"{TRACKER_MARK} {AWKWARD}")
    create_object(key="Door", location=game.room, destination=room, typeclass="typeclasses.exits.Exit")
    create_object(key="a{b|r", location=room)
    bob, odd = game.player("Bob", room=room), game.player("A|r{x}%r")
    looked = odd.type("door")
    assert looked.startswith(f"> {TRACKER_MARK} {AWKWARD}\n")
    assert "Things: a{b|r" in looked
    odd.type("get a{b")
    odd.type("say hi")
    assert bob.heard() == 'A|r{x}%r arrives from Arena.\nA|r{x}%r picks up a{b|r.\nA|r{x}%r says, "hi"'


def test_nospoof_names_the_author(trio):
    ann, bob, cyd = trio
    bob.type("nospoof on")
    for typed, text in [("@emit Cyd trips.", "Cyd trips."), (";a trips.", "Anna trips.")]:
        assert (ann.type(typed), bob.heard(), cyd.heard()) == (text, f"(From Ann) {text}", text)
    assert "(From Ann) Cyd trips." in bob.type("+recap")
    ann.type("@pemit Bob=Cyd pages: hi")
    assert bob.heard() == "(From Ann) Cyd pages: hi"
    ann.type(";'s here.")
    assert bob.heard() == "Ann's here."


def test_empty_or_misaddressed_speech_reaches_nobody(game, trio):
    ann, bob, _ = trio
    game.player("Dee", room=game.make_room("Attic"))
    for typed in ("say", ":", "@emit %r", "ooc", "page hi", "page Bob=", "whisper Bob", "whisper Dee=x", "p Bob Zed=x"):
        assert "Type " in ann.type(typed), typed
        assert bob.heard() == "", typed


def test_a_page_for_someone_away_never_goes_to_a_longer_name(game, trio):
    ann, bob, _ = trio
    game.player("Bo").disconnect()
    bob.heard()
    assert "Bo is not connected. Type @mail Bo=" in ann.type("page bo=secret")
    assert bob.heard() == ""
    assert ann.type("page Bo, Bob=hi").endswith("You paged Bob with 'hi'")


def test_an_exit_does_not_take_away_a_command_that_shares_its_alias(game, trio):
    ann = trio[0]
    park = game.make_room("The Park")
    create_object("typeclasses.exits.Exit", "Park", game.room, aliases=["p"], destination=park)
    assert ann.type("p Bob=hi") == ann.type("page Bob=hi") == "You paged Bob with 'hi'"
    assert ann.type("p").startswith("The Park")


def test_a_page_takes_names_in_quotes_and_explains_a_stray_equals_sign(game, trio):
    ann = trio[0]
    game.player("Mary Jane"), game.player("Mary Ann")
    assert ann.type('p "Mary Jane" *Bob=hi') == "You paged (Mary Jane, Bob) with 'hi'"
    assert "type page =<text>" in ann.type("p so x=y")


def test_flags_are_set_as_on_other_mushes(trio):
    ann, bob, _ = trio
    assert "Nospoof is on" in ann.type("@set me=NOSPOOF")
    assert "Nospoof is off" in ann.type("@set me=!nospoof")
    assert "Color is off" in ann.type("@set me=!ansi")
    assert "Choose from nospoof" in ann.type("@set me=wizard")
    assert "your own settings" in ann.type("@set Bob=nospoof")
    assert bob.heard() == ""


def test_another_mushs_command_is_answered_with_ours(trio):
    answers = {"ex me": "@desc me", "+join Bob": "+meet", "-Dear Bob": "@mail/start", "@dig X": "for staff"}
    for typed, advice in answers.items():
        assert advice in trio[0].type(typed)
    assert "secret" not in trio[0].type("connect Ann secret")


def test_teams_npc_names_and_reasons_stay_text(game, trio):
    ann, bob, boss = *trio[:2], game.staff()
    text = "a|r{x}$f()\\<i>%r"
    boss.type("+combat/start")
    bob.heard()
    ann.type(f"+combat/join {text}")
    assert text in bob.heard()
    for typed in (f"+combat/mod Ann=-1/{text}", f"+damage Cyd=1/bash/{text}", f"+combat/add thug={text}"):
        assert text in boss.type(typed), typed
    assert text in bob.type("+combat")
    boss.type(f"@boot Bob={text}")
    assert text in bob.heard()
