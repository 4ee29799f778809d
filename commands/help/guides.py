"""Help topics that are not commands."""

START = """\
New here? Talk with say <text> or :<text>, and look around with look.
For a practice fight, type +combat/start mock, then +combat/join, and follow the prompts.
For a short tour, type +help start."""

GUIDES = {
    "start": """\
        Your first few minutes.

        Type each of these in turn:

          look                     See the room. Type an exit's name to take it.
          say Hello.               Speak. :waves. shows an action.
          @desc me=<text>          Write how you look.
          +who                     See who is on. +pub Hello. greets them all.
          +sheet                   See your abilities. You can fight at once.
          +combat/start mock       Open a practice fight, which leaves no wounds.
          +combat/join             Step into it.
          +combat/add ruffian      Bring in a fair first foe, if you are alone.
          attack ruffian           Or whatever else the prompt asks for.
          +combat/stop             End the fight.
          +sheet/template hero     Take a ready-made character, if you would rather not build one.
          +app                     See what is left to do for staff's approval.
          +scenes                  Find a scene to join. +scene/new <title> begins one.
          +bbread                  Read the boards. +events lists what is coming up.

        Case never matters, and the first few letters of a name are enough. Type news for the rules and charts, and
        +staff to find someone to ask.
        """,
    "colors": """\
        Line breaks, tabs and color in anything that you write.

          %r           a new line
          %t           a tab
          %b           a space
          %%           one percent sign
          %xr          red; also g, y, b, m, c, w, and x for black
          %xR          a capital letter colors the background
          %xh          bright; %xu underlines, %xi inverts
          %x33         one of 256 colors, from 0 to 255; %X33 colors the background
          %x<#ff8800>  any color
          %xn          back to normal

        %c works wherever %x does. Every other character, such as a bracket, a brace or a backslash, arrives as you
        typed it, and so does a web address. Try a line on yourself with think.

        Example: think %xh%xrDanger%xn%r%tahead.
        """,
}
