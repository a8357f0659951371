"""The built-in commanders' doctrine for Riksvergen."""

from ai.doctrine import Doctrine
from ai.riksvergen.doctrine import RiksvergenDoctrine

DOCTRINE: Doctrine = RiksvergenDoctrine()
