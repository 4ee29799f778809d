"""What the browser's buttons rely on: pins that go stale, and the links and data that only a browser gets."""

import pytest

from tests.fights.scenes import templates


@pytest.fixture
def in_browser(duel):
    duel.ann.session.protocol_key = "websocket"
    return duel


def test_an_undo_button_takes_back_only_the_step_that_it_was_drawn_for(duel):
    duel.ann.type("attack Bob")
    stale = f"+combat/undo #{duel.boss.last('combat_state')['step']}"
    duel.bob.type("defend none")
    step = duel.boss.last("combat_state")["step"]
    assert "nothing was taken back" in duel.boss.type(stale)
    assert duel.boss.last("combat_state")["step"] == step
    duel.boss.type(f"+combat/undo #{step}")
    assert duel.boss.last("combat_state")["waiting"] == ["Ann"]
    assert "nothing was taken back" in duel.boss.type(f"+combat/undo #{step}")


def test_agreeing_to_one_request_is_not_agreeing_to_the_next(duel):
    duel.boss.type("+combat/referee none")
    duel.ann.type("+combat/skip Ann")
    duel.ann.type("+combat/undo")
    first = duel.bob.last("combat_request")
    assert (first["text"], first["waiting"]) == ("take back the last action", ["Bob"])
    duel.ann.type("+combat/stop")
    assert "for an earlier request" in duel.bob.type(first["agree"])
    assert duel.bob.last("combat_state")["status"] == "active"
    duel.bob.type(duel.bob.last("combat_request")["refuse"])
    assert duel.ann.last("combat_request")["waiting"] == []


def test_only_a_browser_gets_a_why_link_and_only_on_a_rolled_line(in_browser):
    ann, bob, _ = in_browser
    ann.type("attack Bob")
    assert "+combat/why" not in "".join(ann.markup)
    bob.markup.clear()
    bob.session.execute_cmd("dodge")
    state = ann.last("combat_state")
    linked = [
        line for line in "\n".join(ann.markup).split("\n") if f"+combat/why {state['id']}/{state['step']}" in line
    ]
    assert len(linked) == 1
    assert "against" in linked[0]
    assert "against" in "".join(bob.markup)
    assert "+combat/why" not in "".join(bob.markup)


def test_a_browser_gets_a_chart_as_data_too_unless_it_asked_for_sentences(in_browser):
    ann, bob, _ = in_browser
    bob.type("+combat")
    assert bob.last("page") is None
    assert "Waiting for Ann" in ann.type("+combat")
    assert [row[0] for row in ann.last("page")["blocks"][0]["rows"]] == ["Ann", "Bob"]
    ann.type("+screenreader on")
    ann.data.clear()
    ann.type("+combat")
    assert ann.last("page") is None


def test_any_foe_in_a_crowd_can_be_attacked_in_as_many_ways_as_the_likeliest(game, clock, ruleset):
    ann, boss = game.player("Ann"), game.staff("Boss")
    boss.type(f"+combat/start {ruleset}")
    ann.type("+combat/join")
    boss.type(f"+combat/add 14 {templates(ruleset)[0]}=Foe")
    for _ in range(14):
        if not ann.last("combat_state")["prompt"]:
            boss.type("+combat/skip Foe*")
    prompt = ann.last("combat_state")["prompt"]
    offered = [choice["target"] for choice in prompt["choices"] if "target" in choice]
    unlisted = next(name for number in range(1, 15) if (name := f"Foe{number}") not in offered)

    assert ann.type(f"+combat/against {unlisted} #{prompt['id']}") == ""
    choices = ann.last("combat_choices")["choices"]
    assert [choice["target"] for choice in choices] == [unlisted] * offered.count(offered[0])
    assert choices[1]["command"] in ann.type(f"+combat/against {unlisted}")
    listing = boss.type(f"+combat/against Ann={unlisted}")
    assert [each["command"] for each in choices if f"+combat/as Ann={each['command']}" not in listing] == []
    step = ann.last("combat_state")["step"]
    ann.type(choices[1]["pinned"])
    assert ann.last("combat_state")["step"] > step


def test_choices_against_a_foe_are_only_for_the_one_whose_move_it_is(duel):
    assert "Only the referee" in duel.bob.type("+combat/against Ann=Bob")
    assert "not choosing an action" in duel.bob.type("+combat/against Ann")
    assert "not a standing foe" in duel.ann.type("+combat/against me")
    assert "Against whom" in duel.ann.type("+combat/against")
    assert "+combat/as Ann=attack Bob=kick" in duel.boss.type("+combat/against Ann=Bob")
