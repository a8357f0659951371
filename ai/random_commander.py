"""The weakest commander."""

from random import Random
from typing import Any

from rules.orders import Order
from rules.view import View


class RandomCommander:
    """Gives legal orders at random: for testing, and no opponent.

    It picks a piece, then one of its orders. The orders for no one piece count as one piece.
    """

    version = 1

    def decide(self, view: View[Any], random: Random) -> Order[Any]:
        pieces = view.pieces()
        index = random.randrange(len(pieces) + 1)
        return random.choice(view.orders(pieces[index] if index < len(pieces) else None))
