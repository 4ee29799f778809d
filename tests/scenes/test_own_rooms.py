import pytest
from evennia.objects.models import ObjectDB

from server.conf.lifecycle import do_chores
from tests.site.pages import fight_on
from world.present.markup import QUOTE_MARK, TRACKER_MARK
from world.scenes import exports, members, service
from world.scenes.models import Scene

DAY = 86_400


def test_a_scene_has_a_room_until_it_stops_and_its_people_go_back(game):
    attic = game.make_room("Attic")
    ann, bob, cyd = game.player("Ann"), game.player("Bob", room=attic), game.player("Cyd", room=attic)
    reply = ann.type("+scene/new Rooftop at Dusk")
    number, room = Scene.objects.get().pk, ann.character.location
    assert f"This is scene {number}, and it is private" in reply
    assert room != game.room
    ann.type(f"+scene/invite {number}=Bob Cyd")
    assert f"+scene/join {number}" in bob.heard()
    assert f"You are invited to scene {number}" in bob.type("+inbox")
    for guest in (bob, cyd):
        assert "Rooftop at Dusk" in guest.type(f"+scene/join {number}")
    cyd.disconnect()
    assert "Only Ann" in bob.type("+scene/stop")
    room_id = room.id
    ann.type("+scene/stop")
    cyd.reconnect()
    assert [each.character.location for each in (ann, bob, cyd)] == [game.room, attic, attic]
    assert not ObjectDB.objects.filter(id=room_id).exists()


def test_one_character_plays_in_several_scenes_and_each_line_names_its_own(trio, begin):
    ann, bob, cyd = trio
    first, second = begin(bob), begin(cyd)
    for number, owner in ((first, bob), (second, cyd)):
        owner.type(f"+scene/invite {number}=Ann")
        ann.type(f"+scene/join/afar {number}")
        owner.heard()
    assert ann.type(f"+in {first}=:waves.") == f"(Scene {first}) Ann waves."
    assert (bob.heard(), cyd.heard()) == ("Ann waves.", "")
    cyd.type('"Over here.')
    assert ann.heard() == f'(Scene {second}) Cyd says, "Over here."'
    assert ann.type(f"+in {second}=+roll 1d6").startswith(f"{TRACKER_MARK} (Scene {second}) Ann rolls")
    cyd.type(f"@emit {TRACKER_MARK} Ann dies.")
    assert ann.heard() == f"(Scene {second}) {QUOTE_MARK}{TRACKER_MARK} Ann dies."
    for refused in ("home", "QUIT", "waves", f"+in {first}=:x", "+brief"):
        assert "is no speech, roll or fight command" in ann.type(f"+in {second}={refused}")
    assert exports.as_text(Scene.objects.get(pk=first)).endswith("\n\nAnn waves.\n")


def test_scenes_lists_ones_own_first_with_what_is_unread_and_whose_turn_it_is(game, trio, begin):
    ann, bob, cyd = trio
    own = begin(ann, bob)
    ann.type(":asks.")
    ann.disconnect()
    bob.type(":answers.")
    bob.type(":adds.")
    is_open = begin(cyd, switches="/open", title="Market")
    cyd.type("+scene/return")
    for typed in ("+scene/start Old", "+scene/stop", "+scene/share"):
        cyd.type(typed)
    ann.reconnect()
    ann.type("+screenreader on")
    rows = ann.type("+scenes").split("\n")[1:4]
    assert [row.split(":")[0] for row in rows] == [str(own), str(is_open), str(is_open + 1)]
    assert "your pose, 2 unread" in rows[0]
    assert "For you" not in bob.type("+scenes")


@pytest.mark.parametrize("rank", ["Player", "Developer"])
def test_nobody_finds_a_way_into_a_private_scene(game, ann, bob, begin, rank):
    spy = game.player("Spy", rank=rank)
    number = begin(ann, bob, title="zqtitle")
    room = ann.character.location
    for line in (":zqpose", "+scene/set place=zqplace", "+combat/start mock", "+combat/join"):
        ann.type(line)
    fight = ann.last("combat_state")["id"]
    assert spy.heard() == "Ann has left.\nBob has left."
    for line in ("+scene N", "+in N=:x", "+in N=look", "+report/scene N=x", "+scene/set N/tags=x", "+scene/cut N/1"):
        assert spy.type(line.replace("N", str(number))).replace(str(number), "999") == spy.type(
            line.replace("N", "999")
        )
    for switch in ("join", "join/afar", "watch", "unread", "log", "story", "lines", "stop", "pause", "resume", "leave"):
        assert "private or does not exist" in spy.type(f"+scene/{switch} {number}")
    prying = ["+scenes", "+where", "+finger Ann", "+scene/search zqpose", "+scene/search character=Ann", "+combat/list"]
    prying += ["@tel Ann", f"@tel #{room.id}", f"@tel {room.key}", f"look #{room.id}", "@find", "@find Ann", "@find Sc"]
    prying += ["@open Hole=Ann", "@link me=Ann", f"@destroy/force #{room.id}", "+heal Ann=1", "+sheet/set Ann/str=3"]
    heard = "".join(map(spy.type, prying))
    spy.type("+meet Ann")
    assert "+scene/invite" in ann.type("+meet/accept Spy")
    assert "+scene/invite" in ann.type("+summon Spy")
    assert "+scene/invite" in ann.type("+combat/referee Spy")
    assert not spy.character.move_to(room)
    assert "zq" not in heard + spy.heard()
    assert room.key not in heard.replace(f"'{room.key}'", "")
    assert f"no fight {fight} that you can see" in spy.type(f"+combat/log {fight}")
    assert spy.last("combat_state") is None
    assert (spy.character.location, spy.character.home) == (game.room, game.room)


def test_an_open_scene_is_listed_watched_and_joined_and_then_is_its_casts(game, trio, begin):
    ann, bob, cyd = trio
    number = begin(ann, switches="/open")
    assert f"+scene/join {number}" in bob.type("+where")
    bob.type(f"+scene/watch {number}")
    assert "Bob is watching" in ann.heard()
    ann.type(":bows.")
    assert bob.heard() == f"(Scene {number}) Ann bows."
    assert "+scene/join" in bob.type(f"+in {number}=:claps.")
    for switch in ("pause", "stop"):
        assert "You are not in scene" in bob.type(f"+scene/{switch} {number}")
    assert "You are not in scene" in bob.type(f"+in {number}=+recap/clear")
    assert "It has 1 unread line" in cyd.type(f"+scene/join {number}")
    assert "pauses the log" in cyd.type("+scene/pause")
    ann.type("+scene/stop")
    assert "private or does not exist" in bob.type(f"+scene/log {number}")
    assert "Ann bows." in cyd.type(f"+scene/log {number}")


@pytest.mark.parametrize("switches", ["", "/open"])
@pytest.mark.parametrize("connected", [True, False])
def test_someone_put_out_keeps_only_what_they_had(game, trio, begin, switches, connected):
    ann, bob, cyd = trio
    number = begin(ann, bob, cyd, switches=switches)
    for player, line in ((bob, ":is rude."), (bob, "+combat/start"), (bob, "+combat/join"), (cyd, "+combat/join")):
        player.type(line)
    fight = bob.last("combat_state")["id"]
    assert "Only Ann" in cyd.type("+scene/uninvite Bob")
    connected or bob.disconnect()
    ann.type(f"+scene/uninvite {number}=Bob")
    connected or bob.reconnect()
    ann.type(":zqsighs.")
    assert (bob.character.location, bob.character.seated()) == (game.room, None)
    heard = bob.heard() + bob.type(f"+scene/log {number}")
    assert "Bob is rude." in heard
    for line in ("+scene/join N", "+scene/watch N", "+scene/unread N", "+scene/export N", "+scene/share N", "+in N=:x"):
        heard += bob.type(line.replace("N", str(number)))
    assert "zqsighs" not in heard
    assert "No scene" in bob.type("+scene/search zqsighs")
    assert "that you can see" in bob.type(f"+combat/log {fight}")
    assert "only cut" in bob.type(f"+scene/edit {number}/1=is ruder.")
    assert "Only Ann" in cyd.type("+scene/invite Bob")
    ann.type("+scene/invite Bob")
    bob.type(f"+scene/join {number}")
    assert "zqsighs" in bob.type("+recap")


def test_a_scene_passes_to_its_oldest_member_and_stops_with_the_last(game, trio, begin):
    ann, bob, cyd = trio
    number = begin(ann, bob, cyd)
    ann.type("+scene/leave")
    assert "Bob owns it now" in cyd.heard()
    assert ann.character.location == game.room
    bob.type(":goes on.")
    assert "goes on" not in ann.heard()
    bob.disconnect()
    bob.character.delete()
    assert "Cyd owns it now" in cyd.heard()
    assert "so it has stopped" in cyd.type(f"+scene/leave {number}")


def test_walking_out_leaves_the_log_running_and_the_fight_whole(game, ann, bob, begin):
    number = begin(ann, bob)
    for player, line in ((ann, "+combat/start"), (ann, "+combat/join"), (bob, "+combat/join")):
        player.type(line)
    fight_on([ann, bob], 1)
    assert "fleeing" not in ann.type("home") + bob.type("+scene/return")
    assert Scene.objects.get().status == "logging"
    fight = ann.character.seated().live.id
    ann.type("+combat/start")
    assert f"You are in fight {fight} (in Scene {number})" in ann.type("+combat/join")
    assert "+combat/leave" in bob.type(f"+scene/leave {number}")
    assert "+combat/stop" in ann.type(f"+scene/stop {number}")


def test_a_member_elsewhere_is_told_how_to_reach_the_fight(ann, bob, begin):
    number = begin(ann, bob)
    bob.type("+scene/return")
    ann.type("+combat/start")
    assert bob.type("+combat/join Reds").endswith(f"type +in {number}=+combat/join Reds")


def test_unwatch_takes_no_member_out(ann, begin):
    number = begin(ann)
    assert "+help +scene" in ann.type(f"+scene/unwatch {number}")
    assert Scene.objects.get().goes_on


def test_a_new_scene_takes_nobody_out_of_a_fight(game, ann):
    for line in ("+combat/start", "+combat/join"):
        ann.type(line)
    assert "You stay in your fight here" in ann.type("+scene/new Aside")
    assert ann.character.location == game.room


def test_a_fight_is_not_carried_into_a_scene_or_out_of_one(game, ann, begin):
    for line in ("+combat/start mock", "+combat/pause"):
        ann.type(line)
    outside = ann.last("combat_state")["id"]
    number = begin(ann)
    assert "began outside this scene" in ann.type(f"+combat/resume {outside}")
    for line in ("+combat/start mock", "+combat/pause", "+scene/return"):
        ann.type(line)
    assert f"belongs to scene {number}" in ann.type(f"+combat/resume {outside + 1}")


@pytest.mark.parametrize(("switches", "days"), [("", 7), ("/slow", 14)])
def test_a_quiet_scene_is_reminded_then_stopped_and_can_go_on(game, clock, ann, bob, begin, switches, days):
    number = begin(ann, bob, switches=switches)
    for player, line in ((ann, ":waits."), (ann, "+combat/start slow"), (ann, "+combat/join"), (bob, "+combat/join")):
        player.type(line)
    fight_on([ann, bob], 1)
    fight = ann.last("combat_state")
    bob.disconnect()

    def after(waited):
        ann.heard()
        clock.advance(waited * DAY)
        do_chores()
        return ann.heard()

    assert "gone quiet" not in after(days - 0.1)
    assert f"stops in {days} days" in after(0.2)
    assert "gone quiet" in bob.reconnect()
    bob.type("+scene/resume")
    assert "gone quiet" not in bob.type("+inbox")
    assert f"stops in {days} days" in after(days * 5)
    assert "so it has stopped" in after(days + 0.1)
    assert ann.character.location == game.room
    bob.type(f"+scene/resume {number}")
    bob.type(f"+in {number}=+combat/resume")
    assert "Ann waits." in ann.type(f"+scene/log {number}")
    assert ann.last("scene_combat_state")["waiting"] == fight["waiting"]


def test_a_setting_of_0_keeps_quiet_scenes(clock, ann, begin, configure):
    configure(scene_idle_days=0)
    begin(ann)
    clock.advance(400 * DAY)
    do_chores()
    assert ann.heard() == ""


def test_the_limits_are_stated_and_hold_up_no_fight(ann, begin, monkeypatch):
    monkeypatch.setattr(members, "MOST_OWNED", 2)
    monkeypatch.setattr(service, "MOST_LINES", 2)
    begin(ann)
    begin(ann)
    assert "You own 2 scenes" in ann.type("+scene/new Third")
    for line in (":one.", ":two."):
        ann.type(line)
    assert "a log holds 2 lines" in ann.type(":three.")
    assert "Ann starts fight" in ann.type("+combat/start")
    assert Scene.objects.count() == 2


def test_details_are_set_shown_exported_and_searched(game, trio, begin):
    ann, bob, cyd = trio
    number = begin(ann, bob)
    for detail in (
        "summary=Two thieves meet.",
        "place=The Belfry",
        "tags=Noir, #Café",
        "warning=heights",
        "plot=The Heist",
    ):
        bob.type(f"+scene/set {number}/{detail}")
    for line in (":is running in the rain.", "+roll 1d6 for luck"):
        ann.type(line)
    for shown in (ann.type("+scene"), ann.type("+scene/export")):
        assert all(word in shown for word in ("thieves", "Belfry", "noir, café", "heights", "The Heist", "Ann and Bob"))
    assert ["luck" in ann.type(f"+scene/{view}") for view in ("log", "story", "export/story")] == [True, False, False]
    found = [
        "RAIN runs",
        "thieves",
        "tag=CAFÉ",
        "character=bob",
        "plot=heist",
        "rain, with=Bo, tag=noir",
        "rain tag=noir",
    ]
    for typed in found:
        assert "Rooftop" in ann.type(f"+scene/search {typed}"), typed
        assert "Rooftop" not in cyd.type(f"+scene/search {typed}")
    for typed in ("luck", "rain snow", "tag=noi", "character=Cyd", "rain, plot=other"):
        assert "No scene" in ann.type(f"+scene/search {typed}"), typed
    before = Scene.objects.values().get()
    for bad in (
        "pace=fast",
        f"summary={'x' * 2001}",
        "tags=" + ",".join("abcdefghijk"),
        "colour=red",
        "privacy=open",
        "title=",
    ):
        assert "sets scene" not in bob.type(f"+scene/set {number}/{bad}")
    assert Scene.objects.values().get() == before
