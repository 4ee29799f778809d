import pytest

from tests.site.pages import Visitor
from world.boards import service
from world.boards.models import Bookmark

pytestmark = pytest.mark.usefixtures("community")


def test_a_post_is_unread_until_it_is_read_and_again_after_a_reply(trio):
    ann, bob, cyd = trio
    assert ann.type("+bbpost gen/Duel=At dawn.%rBring a second.") == "That is post 2/1 on General."
    assert bob.heard() == "New on General, from Ann: Duel (+bbread 2/1)"
    assert bob.last("char_inbox")["count"] == 1
    assert "no unread" in ann.type("+bbscan")
    assert "* 2/1" in bob.type("+bbread General")
    assert "At dawn.\nBring a second." in bob.type("+bbnext")
    assert bob.last("char_inbox")["count"] == 0
    assert "no unread" in bob.type("+bbnext")
    cyd.type("+bbreply 2/1=I will stand.")
    assert "1 unread post" in bob.reconnect()
    assert "Reply 2/1.1, from Cyd" in bob.type("+bbread 2/u")
    assert "no unread" in cyd.type("+bbnext")


def test_reading_out_of_order_leaves_the_rest_unread_and_keeps_few_marks(ann, bob):
    for number in range(1, 5):
        ann.type(f"+bbpost 2/Part {number}=Text {number}")
    bob.type("+bbread 2/3")
    assert [bob.type("+bbnext").split()[2] for _ in range(3)] == ["1", "2", "4"]
    assert Bookmark.objects.get(character_id=bob.character.id).seen == []


def test_numbers_stay_when_a_post_is_removed_and_are_never_used_again(ann):
    for subject in "ABC":
        ann.type(f"+bbpost 2/{subject}=Text")
    ann.type("+bbremove 2/1")
    ann.type("+bbremove 2/3")
    assert ann.type("+bbread 2/2").startswith("== B =")
    assert "no post 2/3" in ann.type("+bbread 2/3")
    assert "post 2/4" in ann.type("+bbpost 2/D=Text")


def test_an_author_cannot_remove_other_peoples_replies_but_staff_can(ann, bob, boss):
    ann.type("+bbpost 2/Duel=Secret plans")
    bob.type("+bbreply 2/1=My long answer")
    assert "Only Ann or staff" in bob.type("+bbremove 2/1")
    assert "replies stay" in ann.type("+bbremove 2/1")
    page = bob.type("+bbread 2/1")
    assert "My long answer" in page
    assert "Secret plans" not in page
    assert "No post has" in bob.type("+bbsearch secret")
    boss.type("+bbremove 2/1")
    assert "no post" in bob.type("+bbread 2/1")
    assert "Boss removed Ann's post 2/1" in boss.type("+staff/log")


def test_only_its_author_edits_a_post_and_the_edit_is_marked(ann, boss):
    ann.type("+bbpost 2/Duel=On Friday, 50%% sure.%rYes.")
    assert "Only Ann" in boss.type("+bbedit 2/1=Friday/Monday")
    assert "does not say 'Sunday'" in ann.type("+bbedit 2/1=Sunday/Monday")
    ann.type("+bbedit 2/1=Friday/Saturday")
    ann.type(ann.type("+bbedit 2/1"))
    page = boss.type("+bbread 2/1")
    assert "On Saturday, 50% sure.\nYes." in page
    assert "edited" in page


def test_an_edit_that_would_swell_a_post_is_refused_before_it_is_made_whole(ann):
    ann.type(f"+bbpost 2/Long={'a' * 16_000}")
    assert "that is 35,998" in ann.type(f"+bbedit 2/1=a/{'b' * 10_000}")
    assert "is changed" in ann.type("+bbedit 2/1=a/b")
    assert ann.type("+bbedit 2/1").endswith("=" + "b" * 16_000)


def test_a_pinned_post_comes_first_and_long_lists_are_paged(ann, boss):
    for number in range(1, 23):
        boss.type(f"+bbpost 2/Part {number}=Text")
    assert "Only staff" in ann.type("+bbpin 2/1")
    boss.type("+bbpin 2/1")
    first = ann.type("+bbread 2")
    assert first.index("2/1 ") < first.index("2/22")
    assert "+bbread 2=2" in first
    assert [line.split()[1] for line in ann.type("+bbread 2=2").split("\n") if line[0] == "*"] == ["2/3", "2/2"]
    assert "no page 3" in ann.type("+bbread 2=3")


def test_leaving_a_board_silences_it_and_catching_up_clears_it(ann, bob):
    bob.type("+bbleave General")
    ann.type("+bbpost 2/Duel=Text")
    assert bob.heard() == ""
    assert "unread" not in bob.reconnect()
    assert "General" not in bob.type("+bbread")
    bob.type("+bbjoin 2")
    assert "General" in bob.type("+bbscan")
    bob.type("+bbcatchup all")
    assert "no unread" in bob.type("+bbscan")


def test_locks(ann, bob, boss):
    assert "Only staff can write on Announcements" in ann.type("+bbpost 1/Hi=There")
    assert "board 4" in boss.type("+bbnewgroup Night Watch")
    boss.type("+bblock night=Ann")
    boss.type("+bbwritelock 4=approved")
    bob.heard()
    boss.type("+bbpost 4/Orders=Hold the gate.")
    assert bob.heard() == ""
    assert "Hold the gate" in ann.type("+bbread 4/1")
    assert "no board" in bob.type("+bbread 4/1")
    assert "Only approved players" in ann.type("+bbreply 4/1=Aye")
    boss.type("+sheet/approve Ann")
    assert "reply 4/1.1" in ann.type("+bbreply 4/1=Aye")
    assert "public, players, approved, staff or a list" in boss.type("+bblock 4=stafff")
    assert "would be lost" in boss.type("+bbcleargroup 4")


def test_search_wants_every_word_in_any_case_and_ending(ann):
    ann.type("+bbpost 2/The Harbor=Ships were burning.")
    ann.type("+bbpost 2/Other=Ships only.")
    ann.type("+bbreply 2/2=A harbor burns.")
    found = ann.type('+bbsearch "HARBOR" burn*')
    assert [line.split()[0] for line in found.split("\n") if line.startswith("2/")] == ["2/2.1", "2/1"]
    assert "1 to 8 words" in ann.type("+bbsearch ***")


def test_a_draft_outlasts_a_dropped_link_and_a_refusal(ann, boss):
    ann.type("+bbpost General/A Tale")
    ann.type("+bb First.")
    assert "half written" in ann.reconnect()
    ann.type("+bbwrite Second.")
    boss.type("+bbwritelock 2=staff")
    assert "Only staff" in ann.type("+bbpost")
    boss.type("+bbwritelock 2=players")
    ann.type("+bbpost")
    assert "First.\n\nSecond." in boss.type("+bbread 2/1")
    assert "not writing a post" in ann.type("+bbproof")


def test_limits(ann):
    assert "16,000 characters" in ann.type(f"+bbpost 2/Long={'x' * (service.LONGEST_POST + 1)}")
    assert "cannot be empty" in ann.type("+bbpost 2/Blank=%r%b")
    for number in range(service.POSTING.most):
        assert "That is post" in ann.type(f"+bbpost 2/Part {number}=Text")
    assert "posted already" in ann.type(f"+bbpost 2/Part {number}=Text")
    assert "Try again in 10 minutes" in ann.type("+bbpost 2/One more=Text")


def test_a_block_hides_posts_and_stops_replies_on_the_site_too(ann, bob):
    ann.type("+bbpost 2/Mine=Text")
    ann.type("+block Bob")
    bob.type("+bbpost 2/His=Taunt")
    assert ann.heard() == ""
    assert "His" not in ann.type("+bbread 2") + ann.type("+bbsearch taunt") + ann.type("+bbnext")
    assert "has blocked you" in bob.type("+bbreply 2/1=Taunt")
    assert b"has blocked you" in Visitor(bob).post("/boards/2/1/", {"text": "Taunt"}).content


def test_opening_a_board_to_the_web_shows_nothing_that_was_written_before(ann, boss):
    ann.type("+bbpost 2/Earlier=For players.")
    boss.type("+bblock 2=public")
    assert "anyone can read it" in ann.type("+bbpost 2/Later=For all.")
    ann.type("+bbreply 2/1=For all, under a private post.")
    assert Visitor().page("/boards/2/").texts(".name") == ["Later"]
    assert Visitor().page("/boards/?q=for+all").texts(".name") == ["Later"]
    Visitor().page("/boards/2/1/", 404)


def test_the_site_and_the_game_share_posts_and_read_marks(ann, bob):
    site = Visitor(ann)
    assert site.post("/boards/2/", {"subject": "Duel", "text": "One.\r\n\r\n100%rare |r"}).url == "/boards/2/1/"
    assert "One.\n\n100%rare |r" in bob.type("+bbnext")
    bob.type("+bbreply 2/1=Agreed.")
    assert site.page("/boards/2/1/").texts(".prose")[1] == "Agreed."
    assert "no unread" in ann.type("+bbnext")
    site.post("/boards/2/1/0/", {"text": "Changed."})
    assert "Changed." in bob.type("+bbread 2/1")
    assert site.post("/boards/2/1/1/", {"do": "remove"}).status_code == 404
