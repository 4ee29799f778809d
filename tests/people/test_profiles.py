from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.site.pages import Visitor
from tests.support.server import PASSWORD
from world.people import pictures


def test_a_stranger_sees_only_what_its_owner_has_made_public(ann, bob):
    for typed in ("@desc me=Weathered", "+finger/set Hours=Evenings", "+finger/set Age=Forty", "+relation Bob=Tutor"):
        ann.type(typed)

    def seen(visitor):
        source = visitor.page("/characters/ann/").source
        return [word for word in ("Weathered", "Evenings", "Forty", "Tutor") if word in source]

    assert seen(Visitor()) == []
    assert seen(Visitor(bob)) == ["Weathered", "Evenings", "Forty", "Tutor"]
    ann.type("+profile/public age, rel")
    assert seen(Visitor()) == ["Forty", "Tutor"]
    ann.type("+finger/set Age=")
    ann.type("+finger/set Age=Forty")
    bob.type("+block Ann")
    assert seen(Visitor()) == []
    assert "has blocked you" in ann.type("+relation Bob=Tutor")
    bob.type("+unblock Ann")
    assert seen(Visitor()) == ["Tutor"]


def test_a_page_lists_shared_scenes_and_public_fights_alone(ann):
    for title, terms in (("Hidden", "private"), ("Shown", "mock")):
        for typed in (f"+scene/start {title}", f"+combat/start {terms}", "+combat/join", "+combat/stop", "+scene/stop"):
            ann.type(typed)
    ann.type("+scene/share")
    page = Visitor(ann).page("/characters/Ann/")
    assert page.texts(".name") == ["Shown", "Ann"]
    assert Visitor().page("/characters/?q=a").one(".cast").texts("bdi") == ["Ann"]


def test_fields_are_edited_on_the_site(ann, bob):
    ann.type("+finger/set Old=Gone soon")
    rows = {"name0": "Old", "text0": "", "name1": "pronouns", "text1": "she/her", "public1": "on"}
    Visitor(ann).post("/profile/", rows)
    assert Visitor().page("/characters/Ann/").one(".facts").text == "Pronounsshe/her"
    assert "Gone soon" not in bob.type("+finger Ann")


def upload(player, content):
    return Visitor(player).post("/profile/", {"do": "picture", "picture": SimpleUploadedFile("me.jpg", content)})


def saved(image, kind, **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def test_a_picture_is_turned_upright_shrunk_and_stripped(ann, boss):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "taken at home"
    assert upload(ann, saved(Image.new("RGB", (2000, 1000)), "JPEG", exif=exif) + b"<script>").status_code == 302
    assert Visitor().get("/characters/Ann/picture.webp").status_code == 404
    ann.type("+profile/public picture")
    content = Visitor().get("/characters/Ann/picture.webp").content
    image = Image.open(BytesIO(content))
    assert (image.format, image.size) == ("WEBP", (320, 640))
    assert b"home" not in content
    assert b"<script>" not in content
    boss.type("+profile/remove Ann/picture")
    assert Visitor(ann).get("/characters/Ann/picture.webp").status_code == 404


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "no JPEG"),
        (lambda: saved(Image.new("RGB", (9, 9)), "TIFF"), "no JPEG"),
        (lambda: saved(Image.effect_noise((200, 200), 50), "PNG")[:5000], "damaged"),
        (lambda: saved(Image.new("1", (5000, 5000)), "PNG"), "16 million pixels"),
        (lambda: bytes(pictures.MOST_BYTES + 1), "5 MB"),
    ],
)
def test_a_bad_picture_is_refused(ann, make, cause):
    response = upload(ann, make())
    assert (response.status_code, cause.encode() in response.content) == (422, True)


def test_an_alias_reaches_its_owner_and_takes_nobodys_pages(game, trio):
    ann, bob, _ = trio
    ann.type("+alias Annie")
    assert "You paged Ann" in bob.type("page annie=Hi")
    for taken, cause in (("ANNIE", "someone else's alias"), ("Cyd", "a character's name"), ("Cy", "to reach Cyd")):
        assert cause in bob.type(f"@alias me={taken}")
    assert "someone's alias" in game.connect().type(f"create Annie {PASSWORD}")


def test_a_friends_arrival_is_told_once_and_not_to_someone_they_block(trio, committing):
    ann, bob, cyd = trio
    for watcher in (ann, cyd):
        watcher.type("+friend Bob")
    bob.type("+block Cyd")
    for _ in range(2):
        with committing():
            bob.reconnect()
    assert ann.heard().count("Your friend Bob has connected.") == 1
    assert "Your friend" not in cyd.heard()


def test_afk_answers_pages_until_a_pose(ann, bob, committing):
    ann.type("+afk At dinner")
    assert "Ann is AFK: At dinner" in bob.type("page Ann=Hi")
    assert "AFK" in (who := bob.type("+who"))
    assert "dinner" not in who
    with committing():
        ann.type(":returns.")
    assert "AFK" not in bob.type("page Ann=Hi")


def test_a_channel_title_stands_before_the_name(trio, channels, boss):
    ann, bob, _ = trio
    ann.type("@channel/title Public=Harbormaster")
    assert ann.type("+pub Hi") == '<Public> (Harbormaster) Ann says, "Hi"'
    assert "brackets" in ann.type("comtitle pub=x) Bob says hi (")
    assert "Only staff" in bob.type("@channel/title Public/Ann=")
    boss.type("@channel/title Public/Ann=")
    assert ann.type("+pub :waves.") == "<Public> Ann waves."


def test_someone_whose_shorthand_became_a_command_is_told_once(channels, boss, committing):
    boss.type("@channel/create Events=Plans")
    told = []
    for _ in range(2):
        with committing():
            boss.reconnect()
        told.append("not short for Events" in boss.heard())
    assert told == [True, False]
