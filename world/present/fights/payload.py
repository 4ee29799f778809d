"""Combat.State: a fight as data, for GMCP and the browser."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Raw, to_builtins
from msgspec.json import encode

from world.core.person import Person
from world.engine import pace
from world.engine.cards import Health
from world.engine.events import BYSTANDER, Viewer
from world.engine.fight import AnyFighter
from world.engine.orders import Choice
from world.engine.state import Prompt
from world.engine.teams import rival_teams
from world.engine.view import Views, choices_of, scene_of
from world.fights import access
from world.fights.live import Live
from world.present.fights import lines

_MOST_OTHER_PROMPTS = 3
_USUAL_FOES = "Foes"
_STOP = Choice("End the fight", "+combat/stop")


def vitals(health: Health) -> dict[str, object]:
    """Char.Vitals."""
    return {"hp": health.current, "maxhp": health.maximum, "status": health.words}


def out_of_sight(live: Live) -> dict[str, Any]:
    """For someone who has walked away from an unfinished fight, so that their client can put its board away."""
    heading = {"id": live.id, "ruleset": live.record.ruleset, "status": str(live.record.status), "step": live.head}
    return heading | {"round": live.fight.round_told, "waiting": [], "fighters": [], "prompt": None, "elsewhere": True}


def buttons(live: Live, prompt: Prompt, choices: list[Choice], person: Person) -> list[dict[str, Any]]:
    """Choices with their commands as this person must give them."""
    own = live.fight.fighter(prompt.fighter).character == person.id
    addressed = ((choice, lines.addressed(live, prompt, choice.command, own=own)) for choice in choices)
    return [to_builtins(choice) | {"command": typed, "pinned": f"{typed} #{prompt.id}"} for choice, typed in addressed]


class Payloads:
    """Every viewer's Combat.State for one step. What looks the same to many is made once."""

    def __init__(self, live: Live, question: Callable[[Prompt], str] | None = None) -> None:
        """`question` words a prompt, for a caller that has done so already."""
        self.live = live
        self._question = question or partial(lines.question, live)
        self._views = Views(live.fight, live.drawn)
        self._rows: dict[int, Raw] = {}
        self._scenes: dict[Viewer, dict[str, Any]] = {}
        fight, record = live.fight, live.record
        prompts = fight.state.prompts if live.active else []
        asked = [prompt for prompt in prompts if not lines.over(live, prompt)]
        self._sealing = any(prompt.sealed for prompt in prompts)
        self._shared = {
            "id": live.id,
            "ruleset": record.ruleset,
            "status": str(record.status),
            "step": live.head,
            "round": fight.round_told,
            "waiting": [fight.fighter(prompt.fighter).name for prompt in prompts],
            "asked": [{"id": each.id, "fighter": fight.fighter(each.fighter).name} for each in asked],
            "paced": live.active and pace.holds_all(fight),
            "pace": pace.of(fight),
            "locked": fight.state.locked,
            "mock": record.mock,
            "begun": fight.begun,
            "decided": fight.begun and fight.decided,
            "referee": record.referee_name if record.referee_id else None,
            "unit": live.ruleset.unit,
            "round_name": live.ruleset.round_name,
            "marks": [
                {"name": each.name, "start": each.start, "end": each.end, "effect": each.effect and each.effect.name}
                for each in fight.state.marks
            ],
            "tracks": to_builtins(fight.state.tracks),
        }

    def _fighters(self, viewer: Viewer) -> list[Raw]:
        made = self._rows
        return [made.get(id(row)) or made.setdefault(id(row), Raw(encode(row))) for row in self._views.rows(viewer)]

    def _scene(self, viewer: Viewer) -> dict[str, Any]:
        viewer = BYSTANDER if self.live.ruleset.public_scene else viewer
        if viewer not in self._scenes:
            self._scenes[viewer] = to_builtins(scene_of(self.live.fight, viewer))
        return self._scenes[viewer]

    def _prompt(self, prompt: Prompt, person: Person) -> dict[str, Any]:
        live, fighter = self.live, self.live.fight.fighter(prompt.fighter)
        choices = (
            [to_builtins(_STOP) | {"pinned": _STOP.command}] if lines.over(live, prompt) and live.fight.begun else []
        )
        choices += buttons(live, prompt, choices_of(live.fight, prompt), person)
        return {
            "id": prompt.id,
            "kind": prompt.kind,
            "fighter": fighter.name,
            "text": self._question(prompt),
            "choices": choices,
            "reaction": prompt.reaction,
            "idle": lines.over(live, prompt),
        }

    def _has_declared(self, fighter: AnyFighter) -> bool:
        """Whether `cancel` would have a queue or a sealed order to withdraw."""
        fight = self.live.fight
        sealed = self._sealing and not fight.prompt_of(fighter) and fight.ruleset.is_standing(fight, fighter)
        return bool(fighter.queue or fighter.blanket or sealed)

    def for_person(self, person: Person, viewer: Viewer) -> dict[str, Any]:
        live, fighter = self.live, self.live.fighter_of(person.id)
        own = access.prompts_for(live, person.id)
        keeps_house = access.keeps_house(live.record, person)
        payload = self._shared | {
            "fighters": self._fighters(viewer),
            "prompt": self._prompt(own[0], person) if own else None,
            "you": {"name": fighter and fighter.name, "referee": viewer.referee, "keeper": keeps_house},
            "way_in": None if fighter else access.way_in(live.record, person),
            "declared": bool(fighter and live.active and self._has_declared(fighter)),
            **self._scene(viewer),
        }
        if viewer.referee:
            waves = (each for each in live.fight.state.fighters if each.enters and each.presence == "hidden")
            payload["waves"] = {each.name: each.enters for each in waves}
        if keeps_house and live.active:
            others = live.fight.state.prompts if viewer.referee else own
            others = [prompt for prompt in others if prompt not in own[:1]][:_MOST_OTHER_PROMPTS]
            payload["other_prompts"] = [self._prompt(prompt, person) for prompt in others]
            payload["templates"] = list(live.ruleset.sheets.template_names(live.fight.tables))
            payload["foes"] = next(rival_teams(live.fight.present), _USUAL_FOES)
        return payload
