"""Matching the words that people write with those that the rules know."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from rules import limits
from rules.errors import MarechalError

_SPELLINGS = {
    "armor": "armour",
    "armored": "armoured",
    "center": "centre",
    "color": "colour",
    "defense": "defence",
}
_COMPARED = 200
"""The most choices that a word is weighed against, since each is slow."""
_LISTED = 20


def keyword(text: str) -> str:
    """The form in which keys and keywords are compared: no case, spaces, dashes or underscores."""
    return _keyword(text) if len(text) <= limits.NAME else _keyword.__wrapped__(text)


@lru_cache(maxsize=8192)
def _keyword(text: str) -> str:
    folded = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    words = re.split(r"[\s_\-‐–—]+", folded)
    return "".join(_SPELLINGS.get(word, word) for word in words) or folded.strip()


def unknown(what: str, word: str, choices: Iterable[str]) -> str:
    """The message for a word that is none of `choices`, with the likeliest as a suggestion."""
    word = word[: limits.NAME]
    known, wanted = {keyword(choice): choice for choice in choices}, keyword(word)
    likely = sorted(known, key=lambda k: (k[:2] != wanted[:2]) + (k[-2:] != wanted[-2:]))
    close = get_close_matches(wanted, likely[:_COMPARED], n=1)
    if close:
        return f"unknown {what} `{word}`; did you mean `{known[close[0]]}`?"
    listed = ", ".join(f"`{choice}`" for choice in list(known.values())[:_LISTED])
    return f"unknown {what} `{word}`" + (f"; expected one of {listed}" if listed else "")


def resembles(word: str, choice: str, closeness: float = 0.6) -> bool:
    return bool(get_close_matches(keyword(word[: limits.NAME]), [keyword(choice)], 1, closeness))


def one_of(what: str, word: str, choices: Iterable[str]) -> str:
    """The choice that `word` is a spelling of."""
    known = {keyword(choice): choice for choice in choices}
    if keyword(word) not in known:
        raise MarechalError(unknown(what, word, known.values()))
    return known[keyword(word)]
