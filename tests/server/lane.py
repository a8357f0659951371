"""A small battle on open ground, and orders for it."""

END = {"type": "end_phase"}
UNDO = {"type": "undo"}
CONCEDE = {"type": "concede"}
ATTACK = {"type": "fire", "piece": "foot", "target": "grenadiers"}


def battle(fog=False, turns=3, grenadiers=(14, 2), goal=(13, 0), title="The Lane"):
    """Under fog a piece sees two hexes, so the sides start out of each other's sight."""
    return f"""
format = 1
rules = "bataille"
title = "{title}"
turns = {turns}
fog = {str(fog).lower()}
visibility = 2

[map]
terrain = '''
. . . . . . . . . . . . . . . .
. . . . . . . . . . . . . . . .
. . . . . . . . . . . . . . . .
. . . . . . . . . . . . . . . .
. . . . . . . . . . . . . . . .
'''

[[sides]]
name = "french"
briefing = "The French plan."

[[sides.formations]]
commander = "Aubry"
level = "division"
at = [0, 2]
units = [{{ name = "Foot", arm = "infantry", steps = 6, rating = "line", at = [1, 2] }}]

[[sides.formations]]
commander = "Bellac"
level = "brigade"
under = "Aubry"
at = [0, 4]
units = [{{ name = "Horse", arm = "light-cavalry", men = 300, rating = "line", at = [1, 4] }}]

[[sides]]
name = "prussian"
briefing = "The Prussian plan."

[[sides.formations]]
commander = "Bredau"
level = "division"
at = [15, 2]
units = [
  {{ name = "Grenadiers", arm = "infantry", steps = 6, rating = "line", at = {list(grenadiers)} }},
]

[[sides.formations]]
commander = "Dahlen"
level = "brigade"
under = "Bredau"
at = [15, 0]
mission = {{ purpose = "hold", place = {list(goal)} }}
units = [{{ name = "Fusiliers", arm = "infantry", steps = 6, rating = "line", at = [14, 0] }}]
"""


def face_to_face(**options):
    """The grenadiers are mounted and cannot fire first, so ATTACK is legal whatever the dice."""
    mounted = '"Grenadiers", arm = "heavy-cavalry"'
    return battle(grenadiers=(2, 2), **options).replace('"Grenadiers", arm = "infantry"', mounted)


def move(piece, column, row):
    return {"type": "move", "piece": piece, "to": [column, row]}
