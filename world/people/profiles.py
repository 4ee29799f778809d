"""A character's page: what is on it, who may see each part, and what staff may take down."""

from collections.abc import Iterable
from typing import Any, NamedTuple
from urllib.parse import quote

from django.db.models.functions import Lower
from evennia.objects.objects import DefaultCharacter

from world.audit import service as audit
from world.core import ranks
from world.core.errors import Refused
from world.core.leaves import Leaf, leaf_of
from world.core.matching import fold, match
from world.core.person import Person
from world.core.saving import saving
from world.core.words import quoted
from world.logins import names
from world.logins.players import find_account
from world.people import alts, finding, personas, service
from world.people.models import Background, Portrait, Relationship
from world.present import markup
from world.present.speech import as_plain, as_typed, within

PARTS = ("description", "picture", "relationships")
"""Besides fields, what its owner can put on the open web."""
REMOVABLE = (*PARTS, "alias", "afk")
MOST_RELATIONSHIPS, LONGEST_RELATIONSHIP = 50, 1000
LONGEST_BACKGROUND = LONGEST_DESCRIPTION = 32_000
NAMES_A_PAGE = 60


class Dossier(NamedTuple):
    """As much of a profile as one viewer may see."""

    id: int
    name: str
    alias: str
    description: str
    has_picture: bool
    fields: list[tuple[str, str]]
    relationships: list[tuple[str, str]]


def address(name: str) -> str:
    return f"/characters/{quote(name, safe='')}/"


def cast_list(start: str, page: int) -> Leaf:
    """Of ids and names."""
    found = DefaultCharacter.objects.all_family().filter(db_key__istartswith=start).order_by(Lower("db_key"))
    return leaf_of(found.values_list("pk", "db_key"), page, NAMES_A_PAGE)


def may_see(viewer: Person | None, character_id: int, part: str) -> bool:
    return viewer is not None or part in personas.of_id(character_id).public


def pictured(viewer: Person | None, characters: Iterable[int]) -> set[int]:
    having = Portrait.objects.filter(pk__in=characters).values_list("pk", flat=True)
    return {each for each in having if may_see(viewer, each, "picture")}


def dossier(viewer: Person | None, character: Any) -> Dossier:
    """A stranger sees only what its owner has made public."""

    def shown(part: str) -> bool:
        return may_see(viewer, character.id, part)

    persona = personas.load(character)
    written = Relationship.objects.filter(owner_id=character.id).order_by("pk")
    related = [
        (name, text)
        for other, name, text in written.values_list("other_id", "other__db_key", "text")
        if character.id not in personas.of_id(other).blocked
    ]
    return Dossier(
        character.id,
        character.key,
        persona.alias if viewer else "",
        description(character) if shown("description") else "",
        bool(pictured(viewer, [character.id])),
        [(name, text) for name, text in persona.finger if shown(service.field_key(name))],
        related if shown("relationships") else [],
    )


def description(character: Any) -> str:
    return as_plain(character.db.desc)


def set_description(character: Any, text: str) -> None:
    """From plain text. The same text again keeps the colors that it has."""
    if (text := within(text, LONGEST_DESCRIPTION, "A description")) != description(character):
        character.db.desc = as_typed(text)


def publicity(character: Any) -> dict[str, tuple[str, bool]]:
    """By key, each part's name and whether it is public."""
    parts = {part: part for part in PARTS} | {service.field_key(name): name for name in service.fields(character)}
    return {key: (name, key in personas.load(character).public) for key, name in parts.items()}


def publish_only(character: Any, keys: Iterable[str]) -> None:
    personas.change(character, public=sorted(publicity(character).keys() & set(keys)))


def rewrite(character: Any, fields: Iterable[tuple[str, str, bool]], public_parts: Iterable[str]) -> None:
    """All the fields at once, each with its text and whether it is public."""
    rows = [(*service.tidy_field(name, text), public) for name, text, public in fields if text.strip()]
    if len({fold(name) for name, _, _ in rows}) < len(rows):
        raise Refused("Two fields have the same name. Rename one.")
    service.store_fields(character, {name: text for name, text, _ in rows})
    publish_only(character, [*public_parts, *(service.field_key(name) for name, _, public in rows if public)])


def set_public(character: Any, typed: str, *, public: bool) -> list[str]:
    """`typed` is parts and fields with commas between, or all. Gives their names."""
    parts = publicity(character)
    known = list(dict.fromkeys(name for name, _ in parts.values()))
    meant = known if fold(typed) == "all" else [match(each, known, "part of your profile") for each in typed.split(",")]
    publish_only(character, [key for key, (name, was) in parts.items() if (public if name in meant else was)])
    return meant


def relate(character: Any, other: Any, text: str) -> None:
    """With no text it is removed."""
    text = within(text, LONGEST_RELATIONSHIP, "A relationship")
    own = Relationship.objects.filter(owner_id=character.id)
    with saving():
        if not text:
            if not own.filter(other_id=other.id).delete()[0]:
                raise Refused(f"You have written nothing about {other.key}. Say who they are to you.")
        elif other == character:
            raise Refused("A relationship is with someone else. Name another character.")
        elif personas.blocks(other, character):
            raise Refused(f"{other.key} has blocked you, so cannot be on your page.")
        elif own.exclude(other_id=other.id).count() >= MOST_RELATIONSHIPS:
            raise Refused(f"A page holds {MOST_RELATIONSHIPS} relationships. Remove one with +relation <name>=")
        else:
            own.update_or_create(owner_id=character.id, other_id=other.id, defaults={"text": text})


def background(reader: Person, character_id: int) -> str:
    if not (reader.staff or character_id in alts.one_player(reader.id)):
        raise Refused("A background is for its owner and staff. Type +finger <name> for what they tell everyone.")
    return str(Background.objects.filter(pk=character_id).values_list("text", flat=True).first() or "")


def set_background(character: Any, text: str) -> None:
    text, earlier = within(text, LONGEST_BACKGROUND, "A background"), background(Person.of(character), character.id)
    if text != earlier:
        with saving():
            Background(character_id=character.id, text=text, earlier=earlier).save()


def restore_background(character: Any) -> None:
    earlier = Background.objects.filter(pk=character.id).values_list("earlier", flat=True).first()
    if not earlier:
        raise Refused("There is no earlier background to go back to. Type +bg to see yours.")
    set_background(character, earlier)


def checked_alias(typed: str, owner_name: str, owner_id: int = 0) -> str:
    alias = names.checked(typed)
    others = DefaultCharacter.objects.all_family().exclude(pk=owner_id).values_list("db_key", flat=True)
    if fold(alias) != fold(owner_name) and find_account(alias):
        raise Refused(f"{alias} is a character's name. Choose another alias.")
    if personas.alias_holder(alias) not in (None, owner_id):
        raise Refused(f"{alias} is someone else's alias. Choose another.")
    if not fold(owner_name).startswith(fold(alias)) and (
        rival := next((name for name in others if fold(name).startswith(fold(alias))), None)
    ):
        raise Refused(f"People type {quoted(alias)} to reach {rival}. Choose another alias.")
    return alias


def set_alias(character: Any, typed: str) -> str:
    """With nothing typed it is removed."""
    alias = typed and checked_alias(typed, character.key, character.id)
    personas.change(character, alias=alias, alias_key=fold(alias))
    return alias


def moderate(staff: Any, character: Any, deed: str) -> None:
    """Call it before changing what someone wrote of themselves. `deed` has {} in the place of whose it is."""
    ranks.require_staff(finding.acting(staff).staff)
    if ranks.outranks(finding.account_of(character), ranks.rank_of(finding.account_of(staff))):
        raise Refused(f"{character.key} outranks you. Type +staff to see whom to ask.")
    audit.record(staff.key, deed.replace("{}", f"{character.key}'s", 1))
    character.msg(markup.literal(f"{staff.key} has {deed.replace('{}', 'your', 1)}."))


def set_field_of(staff: Any, character: Any, field: str, typed: str) -> tuple[str, str]:
    """What staff write is not on the open web until its owner puts it there."""
    ranks.require_staff(finding.acting(staff).staff)
    field, text = service.checked_field(character, field, as_plain(typed))
    earlier = service.fields(character).get(field)
    was = f", which read {quoted(earlier)}" if earlier else ""
    moderate(staff, character, f"{'set' if text else 'cleared'} {{}} field {field}{was}")
    service.store_fields(character, service.fields(character) | {field: text})
    publish_only(character, set(personas.load(character).public) - {service.field_key(field)})
    return field, text


def clear_doing(staff: Any, character: Any) -> None:
    moderate(staff, character, f"cleared {{}} @doing, which read {quoted(service.doing(character))}")
    service.set_doing(character, "")


def remove(by: Any, character: Any, typed: str) -> str:
    """One of REMOVABLE, which it gives."""
    part = match(typed, REMOVABLE, "part of a profile")
    if by != character:
        moderate(by, character, f"removed {{}} {part}")
    with saving():
        if part == "picture":
            Portrait.objects.filter(pk=character.id).delete()
        elif part == "relationships":
            Relationship.objects.filter(owner_id=character.id).delete()
    if part == "description":
        character.db.desc = ""
    elif part == "alias":
        set_alias(character, "")
    elif part == "afk":
        personas.change(character, afk="")
    return part
