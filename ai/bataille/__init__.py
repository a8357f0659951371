"""How the built-in commanders fight a Napoleonic battle."""

from ai.bataille.doctrine import BatailleDoctrine

DOCTRINE = BatailleDoctrine()
