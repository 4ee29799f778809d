"""What only a real server shows: the first start's rooms and channels, and a reload."""


def test_newcomers_start_with_the_owner_and_can_walk_talk_and_log(server):
    ann = server.create("Rosalind")
    first_sight = ann.type("look")
    assert "+combat/start" in first_sight
    assert "Wizard" not in first_sight
    wizard = server.wizard()
    wizard.type("home")
    assert "Rosalind" in wizard.type("look")
    for way, room in {"y": "Practice Yard", "tavern": "Broken Lantern", "c": "Old Cemetery"}.items():
        assert room in ann.type(way)
        assert "The Gatehouse" in ann.type("out")
    ann.send("+pub :waves a|b {c}.")
    wizard.expect("<Public> Rosalind waves a|b {c}.")
    assert '<Staff> Wizard says, "hm"' in wizard.type("+staff hm")


def test_a_reload_keeps_the_log_the_recap_and_channel_aliases(server):
    ann, bob = server.create("Viola"), server.create("Orsino")
    for line in ("tavern", "addcom vv=Public", ":sighs."):
        ann.type(line)
    for line in ("cemetery", "+scene/start Graves", ":digs."):
        bob.type(line)
    server.reload()
    assert "Viola sighs." in ann.type("+recap")
    assert "<Public> Viola hums." in ann.type("vv :hums.")
    bob.type(":rests.")
    assert f"{server.port + 1}/scenes/" in bob.type("+scene/stop")
    assert "Orsino digs.\nOrsino rests." in bob.type("+scene/log")
    ann.type("home")
    bob.type("home")
