"""A battle drawn as a staff map, for any rule set."""

from typing import Any

from client_protocol.order_of_battle import opening
from client_protocol.svg import margins
from client_protocol.svg.ground import Ground, tiles
from client_protocol.svg.layout import Layout
from client_protocol.svg.markup import INK, PAPER, number, path, placed, plain, tag
from client_protocol.svg.troops import Troops
from rules.scenario import Scenario
from rules.state import ALL, State

__all__ = ["render"]

_MARGIN, _HEADING = 34, 90
_NARROWEST = 420
_FONTS = "Palatino, 'Palatino Linotype', Georgia, 'Liberation Serif', serif"


def render(
    scenario: Scenario, state: State[Any] | None = None, viewer: str = ALL, thumbnail: bool = False
) -> str:
    """An SVG document of `state`, or of the start, with only what `viewer` knows.

    A thumbnail has no margins, grid or small print.
    """
    known = (opening(scenario) if state is None else state).known_to(viewer)
    layout = Layout(scenario.board)
    ground, troops = Ground(layout, scenario.rules.terrain[0]), Troops(layout, known, viewer)
    layers = [ground.draw(), *([] if thumbnail else [_grid(layout)]), *troops.objectives()]
    layers += [*([] if thumbnail else troops.plans()), *troops.units()]
    layers += troops.commanders(named=not thumbnail)
    crowded = {piece.at for piece in known.pieces() if piece.at is not None}
    layers += ground.names(max(13, layout.width / 50) if thumbnail else 13, crowded)
    # A nested `svg` clips what runs past the edge of the map.
    field = tag("svg", *layers, width=layout.width, height=layout.height)
    if thumbnail:
        return _document(scenario, layout.width, layout.height, field)
    width = max(layout.width, _NARROWEST) + 2 * _MARGIN
    key = margins.key(known, ground.kinds, troops.pieces, width - 2 * _MARGIN)
    foot = _HEADING + layout.height + 42
    return _document(
        scenario,
        width,
        foot + margins.KEY_ROW * len(key),
        margins.heading(known, viewer, width),
        placed(((width - layout.width) / 2, _HEADING), field, *margins.frame(layout)),
        *(placed((_MARGIN, foot + margins.KEY_ROW * n), row) for n, row in enumerate(key)),
    )


def _grid(layout: Layout) -> str:
    width, height, lines = layout.grid_tile()
    tile = tag(
        "pattern",
        path(lines, stroke=INK, width=0.5, opacity=0.2),
        id="grid",
        width=f"{width:.4f}",
        height=height,
        patternUnits="userSpaceOnUse",
    )
    return tile + tag("rect", width=layout.width, height=layout.height, fill="url(#grid)")


def _document(scenario: Scenario, width: float, height: float, *parts: str) -> str:
    return tag(
        "svg",
        tag("title", plain(scenario.title)),
        tag("defs", tiles()),
        tag("rect", width=width, height=height, fill=PAPER),
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {number(width)} {number(height)}",
        width=width,
        height=height,
        font_family=_FONTS,
        fill=INK,
        stroke_linejoin="round",
    )
