"""Channels and their aliases."""


def test_channels_answer_to_both_dialects(trio, channels):
    ann, bob, cyd = trio
    cyd.type("pub off")
    ann.type("addcom x=pub")
    for typed in ("+pub hi", "+public hi", "+publ hi", "pub hi", "@chat pu=hi", "x hi"):
        assert (ann.type(typed), bob.heard(), cyd.heard()) == (*['<Public> Ann says, "hi"'] * 2, ""), typed
    assert "@channel/on Public" in cyd.type("+pub hi")
    assert ann.type("x who") == "On Public now: Ann and Bob."
    assert "Huh?" in bob.type("x hi")
    ann.type("delcom x")
    assert "Huh?" in ann.type("x hi")
    assert "already a command" in ann.type("addcom look=Public")
    assert "4,000" in ann.type("+pub " + "x" * 4001)


def test_the_staff_channel_is_closed_to_players(game, trio, channels):
    ann, boss = trio[0], game.staff()
    boss.type("@channel/on Staff")
    assert boss.type("+staff secret") == '<Staff> Boss says, "secret"'
    for typed in (
        "@channel",
        "@channel/on Staff",
        "@channel/recall Staff",
        "addcom s=Staff",
        "@chat Staff=x",
        "+staff x",
        "+sta x",
    ):
        assert "secret" not in ann.type(typed)
    assert boss.heard() == ""
    boss.type("+staff again")
    assert ann.heard() == ""


def test_only_an_admin_makes_and_deletes_channels(game, trio, channels):
    ann, boss = trio[0], game.staff()
    assert "Only staff" in ann.type("@channel/create Plots")
    boss.type("@channel/create Plots=Ideas")
    ann.type("addcom pl=Plots")
    assert ann.type("pl :muses.") == boss.heard() == "<Plots> Ann muses."
    assert ann.type("+plo :nods.") == boss.heard() == "<Plots> Ann nods."
    assert "Huh?" in ann.type("+p Bob=secret")
    assert boss.heard() == ""
    assert "needs Public" in boss.type("@channel/delete Public")
    boss.type("@channel/delete Plots")
    assert "delcom pl" in ann.type("pl hi")
