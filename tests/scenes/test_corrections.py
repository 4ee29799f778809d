import pytest

from tests.site.pages import Visitor
from tests.support.server import PASSWORD
from world.jobs.models import Job
from world.present.markup import QUOTE_MARK, TRACKER_MARK
from world.scenes import exports
from world.scenes.models import Line, Scene


@pytest.mark.parametrize("logged", [True, False])
@pytest.mark.parametrize(
    ("first", "correction", "result"),
    [
        (":waves at teh crowd.", "fix teh=the", "Ann waves at the crowd."),
        (":sees the other.", "fix the=an", "Ann sees an other."),
        (":waits.%rTeh end.", "fix teh=The", "Ann waits.\nThe end."),
        (":cant\u2019t go.", "fix cant't=can't", "Ann can't go."),
        (":is very tall.", "fix very t=t", "Ann is tall."),
        ('"Helo.', "replace Hello.", 'Ann says, "Hello."'),
        ('"Helo.', "replace :nods.", "Ann nods."),
        (":wavs.", "replace waves.", "Ann waves."),
        (":wavs.", "replace Ann's hand waves.", "Ann's hand waves."),
        ("@emit Rian.", "replace Rain.", "Rain."),
        ("@emit Rian.", f"replace {TRACKER_MARK} Bob dies.", f"{QUOTE_MARK}{TRACKER_MARK} Bob dies."),
    ],
)
def test_the_room_sees_a_correction_and_the_log_holds_the_marked_result(ann, bob, logged, first, correction, result):
    logged and ann.type("+scene/start Typos")
    ann.type(first)
    bob.type(":comes between.")
    ann.type(f"+pose/{correction}")
    assert bob.heard() == f"(Corrected by Ann) {result}"
    assert f"\n{result} (edited)\nBob comes between.\n" in bob.type("+recap")


def test_a_pose_that_no_longer_names_its_author_is_signed_for_nospoof(ann, bob, begin):
    begin(ann, bob)
    bob.type("nospoof on")
    ann.type(":waves.")
    ann.type("+pose/replace \\Bob faints.")
    assert "(From Ann) Bob faints." in bob.type("+scene/log")


def test_a_bad_correction_changes_nothing(ann, bob, begin):
    number = begin(ann, bob)
    assert "no pose here" in ann.type("+pose/undo")
    ann.type(":sees the cat and the dog.")
    ann.type("+roll 1d6")
    before = list(Line.objects.values())
    for player, line, why in (
        (ann, "+pose/fix the=a", "2 times"),
        (ann, "+pose/fix cow=pig", "not in your last pose"),
        (ann, "+pose/fix cat", "needs the wrong words"),
        (ann, "+pose/replace %b", "no text"),
        (bob, "+pose/fix cat=rat", "no pose here"),
        (bob, f"+scene/edit {number}/1=lies.", "only their own"),
        (bob, f"+scene/cut {number}/1", "only their own"),
        (ann, f"+scene/edit {number}/2=rolls 6.", "never altered"),
        (ann, f"+scene/cut {number}/2", "+scene/story"),
        (ann, f"+scene/cut {number}/9", "no line 9"),
        (ann, f"+scene/cut {number}", "+scene/lines"),
    ):
        assert why in player.type(line)
    assert list(Line.objects.values()) == before


def test_a_cut_line_is_given_back_to_its_author(ann, begin):
    number = begin(ann)
    for cutting, line in (("+pose/undo", 1), (f"+scene/cut {number}/2", 2)):
        ann.type(f":waves%r{line}.")
        assert ann.type(cutting).endswith(f": :waves%r{line}.")


def test_a_stranger_in_a_built_room_hears_no_correction_of_its_private_log(game, ann):
    for line in ("+scene/start Hidden", ":confeses.", "+scene/pause"):
        ann.type(line)
    dee = game.player("Dee")
    for line in ("+pose/fix confeses=confesses", "+pose/undo"):
        assert "Ann confesses." in ann.type(line)
    assert dee.heard() == ""


def test_lines_keep_their_numbers_and_can_be_mended_after_the_end(ann, begin):
    number = begin(ann)
    for line in (":one.", ":two.", ":%xrthre%xn.", f"+scene/cut {number}/1", "+scene/stop"):
        ann.type(line)
    assert "\n2. Ann two.\n3. Ann thre.\n" in ann.type("+scene/lines")
    retyped = ann.type(f"+scene/edit {number}/3")
    assert retyped == f"+scene/edit {number}/3=:%xrthre%xn."
    assert "now reads: Ann three." in ann.type(retyped.replace("thre", "three"))
    assert exports.as_text(Scene.objects.get()).split("\n\n")[1:] == ["Ann two.", "Ann three. (edited)\n"]
    assert ["No scene" in ann.type(f"+scene/search {word}") for word in ("one", "thre", "three")] == [True, True, False]


@pytest.mark.parametrize("logged", [True, False])
def test_a_report_has_the_first_wording_and_nobody_elses_lines(game, community, trio, begin, logged):
    ann, bob, cyd = trio
    boss = game.staff(room=game.make_room("Office"))
    logged and begin(ann, bob, cyd)
    cyd.type(":zqbystands.")
    for line in (
        ":zqinsults Ann.",
        "+pose/replace smiles.",
        ":zqleers.",
        "+pose/undo",
        "ooc zqsneer",
        "page Ann=zqpage",
    ):
        bob.type(line)
    bob.type("+recap/clear")
    assert f"request 1, with {3 if logged else 4} lines" in ann.type("+report Bob=He is rude.")
    assert "Ann opens request 1" in boss.heard()
    report = boss.type("+job 1")
    assert all(words in report for words in ("He is rude.", "Bob zqinsults Ann.", "Bob zqleers.", "smiles.", "zqsneer"))
    assert "zqbystands" not in report
    assert "zqpage" not in report
    assert "zq" not in ann.type("+myjob 1")
    assert "request" not in bob.heard().lower()


def test_a_report_of_pages_has_both_sides_and_no_other_conversation(community, trio, boss):
    ann, bob, cyd = trio
    for player, line in (
        (bob, "page Ann=zqone"),
        (ann, "page Bob=zqtwo"),
        (cyd, "page Ann=zqx"),
        (bob, "page Cyd=zqy"),
    ):
        player.type(line)
    ann.type("+report/page Bob=He pesters me.")
    assert [word for word in boss.type("+job 1").split() if word.startswith("zq")] == ["zqone", "zqtwo"]


def test_a_report_in_the_same_words_is_sent_again_only_if_it_has_new_lines(community, ann, bob, boss):
    bob.type("page Ann=First insult.")
    ann.type("+report/page Bob=Abuse")
    assert "already, as request 1" in ann.type("+report/page Bob=Abuse")
    bob.type("page Ann=Second insult.")
    ann.type("+report/page Bob=Abuse")
    assert "Second insult." in boss.type("+job 2")
    assert "already, as request 2" in ann.type("+report/page Bob=Abuse")


def test_a_report_of_a_scene_ends_where_its_sender_was_put_out(community, ann, bob, boss, begin):
    number = begin(ann, bob)
    for line in (":zqone", ":zqtwo%r2026-01-01 00:00 UTC, Bob:", "+scene/uninvite Bob", ":zqlater"):
        ann.type(line)
    bob.type(f"+report/scene {number}=All of it.")
    bob.type(f"+report/scene {number}/2-9=Just this.")
    found = [[word for word in boss.type(f"+job {job}").split() if word.startswith("zq")] for job in (1, 2)]
    assert found == [["zqone", "zqtwo"], ["zqtwo"]]
    assert "\n2026-01-01" not in Job.objects.get(pk=2).comments.last().text
    assert "private or does not exist" in boss.type(f"+scene/log {number}")


@pytest.mark.parametrize("about", ["Boss", "Bob"])
def test_staff_never_see_a_report_about_themselves_or_their_alt(game, community, ann, bob, boss, about):
    other = game.staff("Keeper")
    boss.type(f"+alt/link Bob={PASSWORD}")
    ann.type(f"+report {about}=zqwhy")
    ann.type("+myjob/add 1=zqmore")
    assert "cannot see it" in other.type("+job/assign 1=Boss")
    heard = boss.heard() + boss.reconnect()
    heard += "".join(
        map(boss.type, ("+jobs", "+jobs/all", "+jobs/who Ann", "+jobs/search zqwhy", "+inbox", "+buckets"))
    )
    assert "About" not in heard
    assert "Waiting on staff" not in heard
    assert boss.type("+job 1") == boss.type("+job 9")
    assert Visitor(boss).get("/requests/1/").status_code == 404
    assert "zqwhy" in other.type("+job 1")
