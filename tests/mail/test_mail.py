"""Letters."""

from world.mail import service as mail


def test_mail_waits_and_each_reader_has_their_own_copy(trio):
    ann, bob, cyd = trio
    bob.disconnect()
    ann.type("@mail Bob Cyd=Friday/Swords and/or pistols?%rAnn")
    assert "Type @mail 1" in cyd.heard()
    cyd.type("@mail/delete 1")
    assert "no letters" in cyd.type("@mail")
    assert "1 unread letter." in bob.reconnect()
    assert "\nSwords and/or pistols?\nAnn\n" in bob.type("@mail 1")
    assert "unread" not in bob.reconnect()
    bob.type("@mail/reply 1=Swords.")
    assert "Re: Friday" in ann.type("@mail")
    bob.type("@mail/forward 1=Cyd")
    assert "Ann wrote:\nSwords and/or" in cyd.type("@mail 1")


def test_mail_that_cannot_go_to_everyone_goes_to_nobody(trio, monkeypatch):
    ann, bob, cyd = trio
    monkeypatch.setattr(mail, "MOST_LETTERS", 1)
    ann.type("@mail Cyd=One/x")
    assert "full" in ann.type("@mail Bob Cyd=Two/x")
    assert "no player" in ann.type("@mail Bob Zed=Two/x")
    assert "no letters" in bob.type("@mail")
    assert "from 1 to 1" in cyd.type("@mail/delete 1 2")
    assert "One" in cyd.type("@mail")


def test_a_letter_of_several_paragraphs_outlasts_a_dropped_link(ann, bob):
    assert "@mail/start" in ann.type("-Too soon.")
    ann.type("@mail/start Bob=Plans")
    ann.type("-First.")
    assert "half written" in ann.reconnect()
    ann.type("- Second.")
    assert "First.\n\nSecond." in ann.type("@mail/proof")
    assert ann.type("--") == "Your letter to Bob is sent."
    assert "First.\n\nSecond." in bob.type("@mail 1")
    assert "not writing" in ann.type("--")


def test_mail_on_the_site(ann, bob):
    from tests.site.pages import Visitor

    text = "100%rare.\n\nSee http://example.org/a%20b\nThere."
    assert (
        Visitor(ann).post("/mail/", {"to": "bob", "subject": "Hi", "text": text.replace("\n", "\r\n")}).status_code
        == 302
    )
    site = Visitor(bob)
    address = site.page("/mail/").one(".name").attrs["href"]
    assert site.page(address).one(".prose").text == " ".join(text.split())
    assert "unread" not in bob.type("+inbox")
    assert text in bob.type("@mail 1")
    ann.type("+block Bob")
    assert b"not taking messages" in site.post(address, {"text": "Hello"}).content
    site.post(address, {"do": "delete"})
    assert "no letters" in bob.type("@mail")
