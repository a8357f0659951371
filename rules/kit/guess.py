"""Placing the enemies that a side cannot see, for its look-ahead."""

from itertools import islice
from random import Random
from typing import Any

from rules.command.model import Commander
from rules.fog import sees
from rules.map.grid import Cell
from rules.pieces import Piece, Status
from rules.state import State

_RINGS = 12


def guess_the_unseen(known: State[Any], side: str, guesses: Random) -> None:
    """Put each unseen enemy out of sight, near where it was last seen or where it started."""
    for piece in [piece for piece in known.pieces() if piece.status is Status.UNSEEN]:
        if known.piece(piece.id).status is not Status.UNSEEN:
            continue  # A commander has come with the unit that he rides with.
        listed = known.scenario.start.piece(piece.id)
        sighting = known.last_seen[side].get(piece.id)
        if sighting is None and listed.at is None and not 0 < listed.arrives < known.turn:
            known.put(listed)
            continue
        near = sighting.at if sighting else listed.entry if listed.at is None else listed.at
        at = None if near is None else _hiding_place(known, side, piece, near, guesses)
        known.put(piece.but(at=at, status=Status.LEFT if at is None else Status.PRESENT))
    for piece in list(known.pieces()):
        # An enemy is listed with the claim that he came with, even once he has taken over.
        if isinstance(piece, Commander) and piece.claims and piece.claims == piece.post:
            known.put(piece.but(claims=None))


def _hiding_place(
    known: State[Any], side: str, piece: Piece, near: Cell, guesses: Random
) -> Cell | None:
    for ring in islice(known.board.rings(near), _RINGS):
        for at in guesses.sample(ring, len(ring)):
            crowded = piece.id in known.units and known.unit_at(at) is not None
            if known.board.terrain[at].passable and not crowded and not sees(known, side, at):
                return at
    return None
