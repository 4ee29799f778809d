"""The CombatTracker: the one door to a room's fight. It holds the live state, tells the room, and keeps the clock."""

import time
from typing import Any

from django.db import transaction
from evennia.scripts.models import ScriptDB
from evennia.scripts.scripts import DefaultScript
from evennia.utils import create, logger
from twisted.internet import reactor

from world.core.errors import Refused
from world.core.leaves import count_of
from world.core.online import audience, on_its_page
from world.core.pacing import own_turn
from world.core.person import THE_GAME, Person
from world.engine.events import seen_by
from world.engine.intents import Continue, Intent, Skip
from world.fights import access, agreement, deadlines, history, models, seats, service
from world.fights.deadlines import Deadline
from world.fights.live import Live, Report, events_of, open_fight
from world.present import notices, visits
from world.present.fights.broadcast import broadcast, catch_up
from world.present.notify import notify, notify_room

KEY = "combat_tracker"
RETRY_SECONDS = 30
ON_THE_CARD_SECONDS = 6 * 3600
"""After a fight has ended."""


class Watch:
    """What a tracker knows that is not stored, and can do without after a restart."""

    def __init__(self, live: Live, woke: float) -> None:
        self.live = live
        self.woke = woke
        self.reminded: set[int] = set()
        self.asked: set[int] = set()
        """The listeners whose inbox last said that it was their move."""
        self.due: Deadline | None = None
        self.alarm: Any = None

    def silence(self) -> None:
        if self.alarm and self.alarm.active():
            self.alarm.cancel()


class CombatTracker(DefaultScript):
    """The journal says which fight is live in a room; this Script only follows it, and stores just the fight's id."""

    watch: Watch

    def at_idmapper_flush(self) -> bool:
        return False

    def at_script_delete(self) -> bool:
        if watch := getattr(self, "watch", None):
            watch.silence()
        if self.obj:
            self.obj.ndb.tracker = None
        return True

    @property
    def live(self) -> Live:
        return self.watch.live

    def submit(self, actor: Person, intent: Intent, *, as_referee: bool = False) -> None:
        self.publish(service.take(self.live, actor, intent, as_referee=as_referee))

    def publish(self, report: Report) -> None:
        """Tell the room of a step that is safely stored."""
        present = audience(self.obj)
        try:
            broadcast(self.live, report, present)
            visits.stir(self.obj)
            if self.live.by_inbox:
                asked = {each.id for each in present if access.has_move(self.live, each.id)}
                changed, self.watch.asked = asked ^ self.watch.asked, asked
                notices.recount(each for each in present if each.id in changed)
        finally:
            if self.live.active:
                self.arm(present)
            else:
                self._retire()

    def _retire(self) -> None:
        """Deleting a Script takes as long as ending a fight, so it gets a turn of its own."""
        self.at_script_delete()

        def delete_unless_reused(_: None) -> None:
            if self.pk and not (self.obj and self.obj.ndb.tracker is self):
                # Evennia's own would store three Attributes to stop a timer that this never has, each in a commit.
                with transaction.atomic():
                    ScriptDB.delete(self)

        own_turn().addCallback(delete_unless_reused)

    def arm(self, present: list[Any] | None = None, not_before: float = 0) -> None:
        watch, live, now = self.watch, self.live, time.time()
        here = {each.id for each in (*(audience(self.obj) if present is None else present), *on_its_page(self.obj))}
        seated = (fighter.character for fighter in live.fight.present if fighter.character)
        live.absent = {character: live.absent.get(character, now) for character in seated if character not in here}
        watch.reminded &= {prompt.id for prompt in live.fight.state.prompts}
        watch.due = deadlines.next_deadline(live, now, watch.woke, live.absent, watch.reminded)
        delay = max(watch.due.at - now, not_before, 0)
        # An alarm that rings early only sets itself again, which is cheaper than moving it at every step.
        if not (watch.alarm and watch.alarm.active() and watch.alarm.getTime() <= reactor.seconds() + delay):
            watch.silence()
            watch.alarm = reactor.callLater(delay, self.ring)

    def ring(self) -> None:
        """Do what has fallen due. A failure is logged, and tried again later."""
        self.watch.silence()
        try:
            if not self.live.more:
                self.arm()
            due = self.watch.due
            if due and due.at <= time.time():
                self._meet(due)
            if self.live.active:
                self.arm()
        except Exception:
            logger.log_trace(f"Fight {self.live.id} could not meet a deadline.")
            self.watch.silence()
            self.arm(not_before=RETRY_SECONDS)

    def _meet(self, due: Deadline) -> None:
        live = self.live
        if due.what == "pause":
            self.publish(service.pause(live, THE_GAME))
        elif due.prompt and due.what == "remind":
            self.watch.reminded.add(due.prompt.id)
            if not live.fight.decided:
                self.remind({due.prompt.id}, "No hurry: the fight is waiting for you when you are ready.")
        elif due.prompt:
            self.submit(THE_GAME, Skip([due.prompt.id]))
        elif service.has_more(live):
            self.submit(THE_GAME, Continue())
            if live.more and live.unattended >= deadlines.MOST_UNATTENDED:
                notify_room(self.obj, "Automatic play is resting. Type +combat/skip to go on, or +combat/stop.")
        else:
            live.more = False

    def greet(self, character: Any, sessions: list[Any], *, with_board: bool, heading: str = "") -> None:
        """Catch up someone who has just come. They are counted as here first, or they would read that they are not."""
        self.arm()
        self.watch.asked |= {character.id} if access.has_move(self.live, character.id) else set()
        catch_up(self.live, character, sessions, with_board=with_board, heading=heading)
        agreement.remind(self.live, self.obj, character)

    def remind(self, prompt_ids: set[int], text: str) -> list[Any]:
        """Show those who are asked their prompts again, and give those who were reached."""
        asked = [
            character
            for character in audience(self.obj)
            if any(prompt.id in prompt_ids for prompt in access.prompts_for(self.live, character.id))
        ]
        for character in asked:
            catch_up(self.live, character, character.sessions.all(), with_board=False, heading=text)
        return asked


def attach(room: Any, live: Live, woke: float = 0) -> CombatTracker:
    """Give a room the tracker of a fight that is now live in it."""
    kept, *extra = list(room.scripts.get(KEY)) or [create.create_script(CombatTracker, key=KEY, obj=room)]
    for script in extra:
        script.delete()
    if kept.db.fight_id != live.id:
        kept.db.fight_id = live.id
    kept.watch = Watch(live, woke)
    room.ndb.tracker = kept
    tracker: CombatTracker = kept
    return tracker


def tracker_of(room: Any) -> CombatTracker | None:
    if room is None:
        return None
    tracker: CombatTracker | None = room.ndb.tracker
    if tracker is None:
        record = service.live_in(room.id)
        room.ndb.tracker = False
        if record:
            try:
                live = open_fight(record)
            except Exception:
                room.ndb.tracker = None
                raise
            live.more = service.has_more(live)
            tracker = attach(room, live, time.time())
            tracker.arm()
    return tracker or None


def live_of(record: models.Fight) -> Live:
    """The one live copy of an active fight, or a fresh copy of any other."""
    tracker = tracker_of(record.room) if record.status == "active" else None
    return tracker.live if tracker else open_fight(record)


def paused_for(character: Any, room: Any) -> Live | None:
    """The character's own paused fight, or else the last that was put by in the room, if they may see it."""
    own = seats.fight_of(character.id)
    if own and own.status == "paused":
        return open_fight(own)
    return _newest_in(room, character, "paused")


def _newest_in(room: Any, character: Any, status: str, ended_after: float = 0) -> Live | None:
    which = "fights_fight WHERE room_id = %s AND status = %s AND COALESCE(ended, 0) >= %s"
    if not (room and count_of(which, [room.id, status, ended_after])):  # Seldom any.
        return None
    found = history.visible_to(Person.of(character)).filter(room_id=room.id, status=status)
    record = (found.filter(ended__gte=ended_after).order_by("-ended") if ended_after else found).first()
    return open_fight(record) if record else None


def just_ended_in(room: Any, character: Any) -> Live | None:
    return _newest_in(room, character, "ended", time.time() - ON_THE_CARD_SECONDS)


def at_rest_in(room: Any, character: Any) -> Live | None:
    """What the card shows of a room where no fight is going on."""
    return _newest_in(room, character, "paused") or just_ended_in(room, character)


def _tell_of_dormant(live: Live, report: Report, witness: Any) -> None:
    """A fight that is not going on has no room. Only its own people read of it, and never over another's board."""
    visits.stir(live.record.room)
    listeners = audience(live.record.room)
    if witness and witness not in listeners:
        listeners.append(witness)
    for listener in listeners:
        person, busy = Person.of(listener), tracker_of(listener.location)
        concerned = listener == witness or access.took_part(live.record, person._replace(staff=False))
        if concerned and not busy:
            broadcast(live, report, [listener])
        elif concerned:
            notify([listener], "\n".join(seen.line for seen in seen_by(access.viewer(live, person), report.events)))
        elif not (busy or live.record.private):
            catch_up(live, listener, listener.sessions.all(), with_board=False)


def publish(live: Live, report: Report | None, witness: Any = None) -> None:
    """Tell of a step in any fight, live or not. `witness` hears of it even from elsewhere."""
    if report is None:
        return
    room = live.record.room
    if witness and live.record.scene_id and not history.visible_to(Person.of(witness)).filter(pk=live.id).exists():
        notify([witness], "That is done, in a fight that you cannot see.")
        witness = None
    tracker = room.ndb.tracker if room else None
    if tracker and tracker.live is live:
        tracker.publish(report)
    elif live.active:
        tracker = attach(room, live)
        tracker.arm()
        tracker.publish(report)
    else:
        _tell_of_dormant(live, report, witness)
        return
    if witness and witness not in audience(room):
        broadcast(live, report, [witness])


def follow_journal() -> None:
    """After a failure. A commit that got no answer may have gone through, and then nobody has heard of its step."""
    for tracker in CombatTracker.get_all_cached_instances():
        if not (hasattr(tracker, "watch") and tracker.obj and tracker.obj.ndb.tracker is tracker):
            continue
        steps = models.Step.objects.filter(fight_id=tracker.live.id, number__gt=tracker.live.head)
        if step := steps.order_by("number").last():
            tracker.watch.silence()
            tracker.watch = Watch(open_fight(step.fight), time.time())
            tracker.live.more = service.has_more(tracker.live)
            tracker.publish(Report(THE_GAME, events_of(step)))


def at_server_start() -> None:
    """Wake every live fight, so that its deadlines run. After a crash no other hook does."""
    active = list(models.Fight.objects.filter(status="active"))
    for script in CombatTracker.objects.exclude(db_obj__in=[record.room_id for record in active if record.room_id]):
        script.delete()
    for record in active:
        try:
            if not tracker_of(record.room):
                service.stop(open_fight(record), THE_GAME, "its room is gone")
        except Refused as refusal:
            logger.log_warn(f"Fight {record.pk} cannot be opened: {refusal}")
        except Exception:
            logger.log_trace(f"Fight {record.pk} cannot be opened.")
