from html.parser import HTMLParser

import pytest
from django.db import transaction

from world.present.markup import TRACKER_MARK
from world.scenes import exports, memory, queries, service
from world.scenes.models import Line, Scene


@pytest.fixture
def combat(game, django_capture_on_commit_callbacks):
    def record(*lines):
        with django_capture_on_commit_callbacks(execute=True):
            service.record_combat(game.room.id, list(lines))

    return record


def test_the_log_interleaves_poses_and_combat_and_nothing_private(trio, channels, combat):
    ann, bob, _ = trio
    ann.type(":is early.")
    bob.heard()
    ann.type("+scene/start A Duel")
    assert "Ann starts logging scene" in bob.heard()
    ann.type("say En garde.")
    combat("Ann hits Bob.")
    for typed in ("page Bob=x", "whisper Bob=x", "ooc x", "@pemit Bob=x", "+pub x", "think x", "+scene/pause", ":x"):
        ann.type(typed)
    combat("x")
    bob.type("+scene/resume")
    bob.type("@emit %xrBlood%xn drips.")
    bob.type("+scene/stop")
    bob.type(":is late.")
    assert exports.as_text(Scene.objects.get()).split("\n\n")[1:] == [
        'Ann says, "En garde."',
        f"{TRACKER_MARK} Ann hits Bob.",
        "(The log was paused here.)",
        "Blood drips.\n",
    ]


def test_a_real_fight_reaches_the_log(trio):
    ann = trio[0]
    for typed in ("+scene/start A Duel", "+combat/start mock", ":steps up.", "+combat/join"):
        ann.type(typed)
    assert f"Ann steps up.\n{TRACKER_MARK} Ann joins" in ann.type("+scene/log")


def test_a_log_is_private_until_shared(game, trio):
    ann, attic = trio[0], game.make_room("Attic")
    outsiders = game.player("Dee", room=attic), game.staff(room=attic)
    ann.type("+scene/start Hidden")
    ann.type(":confesses.")
    scene = Scene.objects.get()
    assert f"/scenes/{scene.pk}/" in ann.type("+scene/stop")
    assert "Ann confesses." in trio[2].type("+scene/log")
    for outsider in outsiders:
        assert "Hidden" not in outsider.type("+scene/list")
        for switch in ("", "/log", "/export", "/share"):
            assert "private or does not exist" in outsider.type(f"+scene{switch} {scene.pk}")
    assert queries.scene_for([], scene.pk) is None
    assert not queries.scenes_page([])

    ann.type("+scene/share")
    assert "Ann shares scene" in trio[1].heard()
    assert "Ann confesses." in outsiders[0].type(f"+scene/log {scene.pk}")
    assert "Only those who took part" in outsiders[0].type(f"+scene/unshare {scene.pk}")
    assert list(queries.scenes_page([])) == [scene]
    trio[1].type("+scene/unshare")
    assert queries.scene_for([], scene.pk) is None


def test_a_stranger_cannot_read_a_scene_left_open_in_an_empty_room(game):
    attic = game.make_room("Attic")
    ann, dee = game.player("Ann", room=attic), game.player("Dee")
    ann.type("+scene/start Hidden")
    ann.type(":confesses.")
    ann.type("home")
    dee.character.move_to(attic)
    assert "being logged" not in dee.heard()
    dee.type(":pries.")
    assert "confesses" not in dee.type("+recap") + dee.type("+scene/log")
    assert "Only those who took part" in dee.type("+scene/resume")
    assert "ends scene" in dee.type("+scene/stop")


def test_a_dropped_connection_neither_stops_the_log_nor_opens_it(game):
    attic = game.make_room("Attic")
    ann, dee = game.player("Ann", room=attic), game.player("Dee")
    ann.type("+scene/start Hidden")
    ann.type(":confesses.")
    ann.disconnect()
    dee.character.move_to(attic)
    dee.type(":pries.")
    assert "confesses" not in dee.type("+recap") + dee.type("+scene/log")
    assert "being logged" in ann.reconnect()
    ann.type(":welcomes Dee.")
    assert "confesses" in dee.type("+scene/log")


def test_someone_left_standing_by_a_crash_takes_no_part(game, trio):
    ann, bob, _ = trio
    bob.disconnect()
    bob.character.location = game.room
    assert "Bob (not connected)" in ann.type("look")
    ann.type("+scene/start Hidden")
    ann.type(":confesses.")
    assert queries.cast(Scene.objects.get()) == ["Ann", "Cyd"]


def test_a_late_player_is_told_of_the_log_and_catches_up(game, trio, combat):
    ann, dee = trio[0], game.player("Dee", room=game.make_room("Attic"))
    ann.type("+scene/start A Duel")
    ann.type(":bows.")
    combat("Ann hits Bob.")
    assert "A scene is being logged here." in dee.type("home")
    assert f"\nAnn bows.\n{TRACKER_MARK} Ann hits Bob.\n" in dee.type("+recap")


@pytest.mark.parametrize("logged", [False, True])
def test_a_returning_player_gets_what_they_missed(trio, combat, logged):
    ann, bob, _ = trio
    if logged:
        ann.type("+scene/start A Duel")
    ann.type(":was seen.")
    bob.disconnect()
    ann.type(":was missed.")
    combat("Ann hits Cyd.")
    assert "You missed 2 lines here. Type +recap" in bob.reconnect()
    assert bob.type("+recap").split("\n")[1:-1] == ["Ann was missed.", f"{TRACKER_MARK} Ann hits Cyd."]
    assert "Ann was seen." in bob.type("+recap 3")


def test_a_room_forgets_when_emptied_cleared_or_stale(game, monkeypatch):
    attic = game.make_room("Attic")
    ann = game.player("Ann", room=attic)
    forgetting = [
        lambda: ann.type("+recap/clear"),
        lambda: (ann.type("home"), ann.character.move_to(attic)),
        lambda: monkeypatch.setattr(memory, "HOURS_KEPT", 0),
    ]
    for forget in forgetting:
        ann.type(":confesses.")
        assert "confesses" in ann.type("+recap")
        forget()
        assert "Nothing has happened" in ann.type("+recap")


def test_combat_costs_no_query_without_a_log_and_rolls_back_with_its_step(game, combat, django_assert_num_queries):
    ann = game.player("Ann")
    with django_assert_num_queries(0):
        service.record_combat(game.room.id, ["Unlogged."])
    ann.type("+scene/start A Duel")
    with transaction.atomic():
        service.record_combat(game.room.id, ["Never happened."])
        transaction.set_rollback(True)
    combat("Happened.")
    assert [line.text for line in Line.objects.all()] == ["Happened."]


def test_the_pose_order_points_at_whoever_posed_longest_ago(game, trio):
    ann, bob, _ = trio
    reader = game.player("Dee", screen_reader=True)
    for player in (ann, bob, ann):
        player.type(":acts.")
    bob.type("ooc thinking")
    assert reader.type("+pose/order").split("\n")[1:4] == [
        "Bob, due: Posed a moment ago.",
        "Ann: Posed a moment ago.",
        "Cyd: Posed not yet.",
    ]
    bob.type("+pose/skip")
    assert "Ann is due." in reader.type("+pose/order")
    ann.type("+pose/drop")
    assert "Anyone may pose." in reader.type("+pose/order")


def test_bad_scene_commands_change_nothing(trio):
    ann = trio[0]
    for typed in ("", "/start", "/start " + "x" * 101, "/pause", "/resume", "/stop", "/log 9" + "9" * 30, "/list 0"):
        assert ann.type(f"+scene{typed}")
    assert not Scene.objects.exists()
    ann.type("+scene/start One")
    assert "+scene/stop" in ann.type("+scene/start Two")
    assert "markdown" in ann.type("+scene/export =pdf")
    assert Scene.objects.get().title == "One"


def test_a_log_outlives_its_room_and_is_read_by_pages(game):
    attic = game.make_room("Attic")
    ann = game.player("Ann", room=attic)
    ann.type("+scene/start Long")
    service.record_combat(attic.id, [f"Blow {n}." for n in range(1, 102)])
    attic.delete()
    scene = Scene.objects.get()
    assert scene.status == "ended"
    first = ann.type("+scene/log")
    assert "Blow 100." in first
    assert f"+scene/log {scene.pk}=2" in first
    assert ann.type("+scene/log =2").split("\n")[1] == f"{TRACKER_MARK} Blow 101."


class Reading(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


def test_exports_keep_text_as_text(trio):
    ann = trio[0]
    ann.type("+scene/start </title><img src=x>")
    ann.type("@emit <script>a & b</script> *c* [d](e) `f`%r# g%r> h%r%t- i%r1. j")
    scene = Scene.objects.get()
    page = Reading(exports.as_html(scene))
    assert page.tags == {"html", "head", "meta", "title", "style", "body", "h1", "p"}
    assert "<script>a & b</script> *c* [d](e) `f`\n# g\n> h\n\t- i\n1. j" in page.texts
    assert exports.as_markdown(scene).split("\n\n")[-1].splitlines() == [
        r"&lt;script&gt;a &amp; b&lt;/script&gt; \*c\* \[d\]\(e\) \`f\`  ",
        r"\# g  ",
        r"&gt; h  ",
        r"\- i  ",
        r"1\. j",
    ]


def test_a_recap_does_not_open_a_scene_that_has_ended(game):
    attic = game.make_room("Attic")
    ann, dee = game.player("Ann", room=attic), game.player("Dee")
    for typed in ("+scene/start Hidden", ":confesses.", "+scene/stop", ":yawns."):
        ann.type(typed)
    dee.character.move_to(attic)
    assert dee.type("+recap").split("\n")[1:-1] == ["Ann yawns."]
    assert "confesses" in ann.type("+recap")
    ann.type("+scene/share")
    assert "confesses" in dee.type("+recap")
