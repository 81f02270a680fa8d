"""A text with an arrow is read as rules."""

import re

ARROW = re.compile(r"[-−–—=]+>|[→⟶↦⇒]")


def has_arrow(text: str) -> bool:
    return bool(ARROW.search(text))
