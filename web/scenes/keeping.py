"""The pages that look after a scene: its details and people, reports, and correcting one's own line."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from web.site.forms import Form, found, signed_in, with_form
from web.site.layout import show
from world.core.errors import Refused
from world.core.person import Person
from world.people import finding
from world.present.speech import as_typed, within
from world.scenes import corrections, details, logs, members, queries, reports, speaking
from world.scenes.models import Guest


def _keep(form: Form, number: int) -> str:
    character, scene = form.character, found(queries.scene_for([form.person.id], number))
    match form["do"]:
        case "save":
            details.change(character, scene, {name: form[name] for name in details.COLUMNS if name in form})
        case "invite":
            members.invite(character, scene, finding.player(character, form["name"]))
        case "put out":
            members.put_out(character, scene, finding.player_in_full(character, form["name"]))
        case "share" | "unshare":
            logs.share(character, scene, shared=form["do"] == "share")
        case "pause" | "resume" | "stop":
            getattr(logs, form["do"])(character, scene)
            return str(scene.path) if queries.scene_for([character.id], number) else "/scenes/"
        case "leave":
            members.leave(character, scene)
            return "/scenes/"
        case "report":
            return reports.of_scene(character, scene, form["text"]).path
        case _:
            raise Refused("Press one of the buttons.")
    return f"{scene.path}about/?done"


@with_form(_keep)
@signed_in
def about(request: HttpRequest, visitor: Person, number: int) -> HttpResponse:
    scene = found(queries.scene_for([visitor.id], number))
    parts, guests = list(scene.participants.all()), list(scene.guests.exclude(role=Guest.Role.BARRED))
    own = next((each for each in parts if each.character_id == visitor.id and each.out_at is None), None)
    context = {
        "scene": scene,
        "part": own,
        "parts": parts,
        "guests": guests if scene.readable_to is None else [],
        "is_guest": any(each.character_id == visitor.id for each in guests),
        "owns": scene.owner == visitor.id and scene.goes_on,
        "tags": ", ".join(scene.tags),
    }
    return show(request, "scenes/about.html", context)


def _correct(form: Form, number: int, line: int) -> str:
    scene = found(queries.scene_for([form.person.id], number))
    own = corrections.numbered(form.character, scene, min(line, queries.LARGEST_ID))
    if form["do"] == "cut":
        corrections.take_back(form.character, own)
    else:
        typed = as_typed(within(form["text"], speaking.LONGEST_SOURCE, "A pose"))
        corrections.correct(form.character, own, lambda _: speaking.source_of_prose(own.author, typed))
    return f"{scene.path}?line={line}#line-{line}"


@with_form(_correct)
@signed_in
def line(request: HttpRequest, visitor: Person, number: int, line: int) -> HttpResponse:
    scene = found(queries.scene_for([visitor.id], number))
    own: Any = found(queries.lines_of(scene).filter(number=min(line, queries.LARGEST_ID), author_id=visitor.id).first())
    return show(request, "scenes/line.html", {"scene": scene, "line": own})
