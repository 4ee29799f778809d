from importlib import import_module

import pytest
from django.apps import apps

from tests.site.pages import Visitor
from world.jobs import service
from world.jobs.models import Job

pytestmark = pytest.mark.usefixtures("community")


def waits_on(boss):
    return boss.type("+jobs").split("\n")[2].split()[-3]


def test_the_list_shows_who_each_request_waits_on(game, ann, boss):
    eve = game.staff("Eve", rank="Builder")
    assert "request 1" in ann.type("+request Shop=May I?")
    assert "Ann opens request 1: Shop" in boss.heard()
    assert waits_on(boss) == "staff"
    assert "not on staff" in boss.type("+job/assign 1=Ann")
    boss.type("+job/assign 1=Eve")
    assert waits_on(boss) == "Eve"
    assert "Waiting on staff" not in boss.reconnect()
    assert "Waiting on staff: 1 request" in eve.reconnect()
    eve.type("+job/reply 1=Where?")
    assert waits_on(boss) == "Ann"
    assert "answered 1 request" in ann.reconnect()
    assert "Where?" in ann.type("+myjob 1")
    assert "answered" not in ann.reconnect()
    ann.type("+myjob/add 1=The docks.")
    assert waits_on(boss) == "Eve"
    eve.type("+job/approve 1=Yes.")
    assert "Eve has approved your request 1" in ann.heard()
    assert "There are none" in boss.type("+jobs")
    assert "approved already" in boss.type("+job/deny 1")
    boss.type("+job/reopen 1")
    assert waits_on(boss) == "Eve"


def test_a_staff_comment_leaves_no_trace_for_the_player(ann, boss):
    ann.type("+request Shop=May I?")
    site = Visitor(ann)

    def seen():
        return ann.type("+myjob 1"), ann.type("+myjobs"), ann.type("+inbox"), site.page("/requests/1/").one("main").text

    before = seen()
    boss.type("+job/add 1=She is trouble.")
    assert ann.heard() == ""
    assert seen() == before
    assert "She is trouble" in boss.type("+job 1")
    assert "Shop" in boss.type("+jobs/search trouble")


def test_categories(ann, boss):
    assert "Only staff" in ann.type("+bucket/create Building")
    boss.type("+bucket/create Building")
    ann.type("+request/build Room=An attic.")
    ann.type("+bug Typo=In the attic.")
    assert "Room" in (listed := boss.type("+jobs/list building"))
    assert "Typo" not in listed
    boss.type("+job/trans 2=building")
    boss.type("+bucket/delete Building")
    assert set(Job.objects.values_list("category", flat=True)) == {"General"}


@pytest.mark.parametrize("approving", ["+job/approve 1=Welcome.", "+sheet/approve Ann"])
def test_either_way_of_approving_settles_both_the_sheet_and_the_request(ann, boss, approving):
    assert "request 1" in ann.type("+sheet/submit")
    assert "Ann's cinematic sheet" in boss.type("+jobs")
    boss.type(approving)
    assert "Approved." in ann.type("+sheet")
    assert "approved" in ann.type("+myjobs")
    assert "No sheet is waiting" in boss.type("+sheet/pending")
    assert "There are none" in boss.type("+jobs")


def test_a_sheet_keeps_one_request_through_denial_withdrawal_and_resubmission(ann, boss):
    ann.type("+sheet/submit")
    assert "with a reason" in boss.type("+job/complete 1")
    assert "with a reason" in boss.type("+job/deny 1")
    boss.type("+job/deny 1=Too bland.")
    assert "Sent back by staff: Too bland." in ann.type("+sheet")
    assert "submits the sheet again" in boss.type("+job/reopen 1")
    for withdrawing in ("+sheet/set dex=3", "+myjob/cancel 1"):
        assert "request 1" in ann.type("+sheet/submit")
        ann.type(withdrawing)
        assert "withdrawn already" in boss.type("+job/approve 1")
        assert "No sheet is waiting" in boss.type("+sheet/pending")
    assert "Too bland." in ann.type("+myjob 1")


def test_a_sheet_that_was_waiting_before_there_were_requests_gets_one(ann, boss):
    ann.type("+sheet/submit/horror")
    Job.objects.all().delete()
    import_module("world.jobs.migrations.0002_waiting_sheets").open_requests(apps, None)
    boss.type(f"+job/approve {Job.objects.get().pk}")
    assert "Approved." in ann.type("+sheet/horror")


def test_nobody_approves_their_own_request(boss):
    boss.type("+request Crown=For me.")
    assert "other staff must approve" in boss.type("+job/approve 1")
    assert "completed" in boss.type("+job/complete 1")


def test_the_same_words_in_another_category_are_another_request(ann):
    ann.type("+request One=Text")
    ann.type("+bug One=Text")
    assert "already, as request 2" in ann.type("+bug One=Text")


def test_limits(ann, monkeypatch):
    monkeypatch.setattr(service, "MOST_OPEN", 2)
    ann.type("+request One=Text")
    assert "already, as request 1" in ann.type("+request One=Text")
    ann.type("+request Two=Text")
    assert "2 open requests" in ann.type("+request Three=Text")
    ann.type("+myjob/cancel 1")
    ann.type("+request Three=Text")
    assert "which is the limit" in ann.type("+myjob/add 1=Again")


def test_a_request_from_start_to_finish_on_the_site(ann, boss):
    player, staff = Visitor(ann), Visitor(boss)
    boss.disconnect()
    assert player.post("/requests/", {"title": "Shop", "text": "May I?", "category": "Plots"}).url == "/requests/1/"
    assert "Waiting on staff: 1 request" in staff.page("/inbox/").text
    staff.post("/requests/1/", {"do": "file", "assignee": "Boss", "category": "General", "text": "Half a thought"})
    assert "Waits on Boss" in staff.page("/requests/?show=mine").text
    assert "Half a thought" in staff.page("/requests/1/").text
    assert player.post("/requests/1/", {"do": "approved"}).status_code == 422
    staff.post("/requests/1/", {"do": "approved", "text": "Yes."})
    assert player.page("/requests/1/").texts(".prose") == ["May I?", "Yes."]
