"""What a fight sends to each kind of connection, on a real server."""

import re

from tests.connections.wires import DO, IAC, Wire, packages
from tests.support.server import PASSWORD

MXP, GMCP = IAC + DO + b"\x5b", IAC + DO + b"\xc9"


def test_a_second_connection_answers_a_waiting_attack_by_a_click(server):
    desk, foe, referee = Wire(server).create("Desk"), server.create("Deskfoe"), server.wizard()
    for line in ("@dig/tel Desk Ring", "@tel Desk=here", "@tel Deskfoe=here", "+combat/start"):
        referee.type(line)
    desk.type("+combat/join")
    foe.type("+combat/join")
    referee.type("+combat/init Deskfoe=50")
    referee.type("+combat/dice 10 1")
    foe.type("attack Desk")

    phone = Wire(server, MXP + GMCP)
    greeting = phone.type(f"connect Desk {PASSWORD}")
    before = packages(greeting)
    assert before["Room.Info"]["name"] == "Desk Ring"
    assert before["Char.Vitals"]["hp"] == before["Char.Vitals"]["maxhp"]
    after = phone.type(re.search(rb'<SEND HREF="(dodge[^"]*)">', greeting)[1])
    damage = int(re.search(rb"Hit for (\d+)", after)[1])
    assert packages(after)["Char.Vitals"]["hp"] == before["Char.Vitals"]["hp"] - damage

    at_the_desk = desk.type("IDLE")
    assert b"Hit for" in at_the_desk
    assert b"<SEND" not in at_the_desk
    desk.send("QUIT")
    desk.rest()
    assert "disconnected" not in foe.type("IDLE")
    referee.type("+combat/stop")
    referee.type("home")
