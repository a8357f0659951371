"""The built-in commanders' doctrine for Aldina."""

from ai.aldina.doctrine import AldinaDoctrine
from ai.doctrine import Doctrine

DOCTRINE: Doctrine = AldinaDoctrine()

__all__ = ["DOCTRINE"]
