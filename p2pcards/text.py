"""Making a player's text safe to show."""

import re

MAX_TEXT = 80

# Spelt out, not looked up by Unicode category, so that every Python version agrees.
_BLANKS = re.compile(r"[\t-\r \x85\xa0\u2028\u2029]+")
_CONTROL = (
    r"[\x00-\x1f\x7f-\x9f\xad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    r"\ud800-\udfff\ufeff\ufff9-\uffff\U000e0000-\U000e007f]"
)
_EMOJI = r"\u2190-\u21ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
_JOINED_SCRIPTS = r"\u0620-\u0dff"  # Arabic and those of India
#: Unseen characters that belong to what is seen: the joiner within one emoji or one word, and the
#: tags that make a black flag Scotland's.
_MEANINGFUL = (
    rf"(?<=[{_EMOJI}\ufe0f])\u200d(?=[{_EMOJI}])"
    rf"|(?<=[{_JOINED_SCRIPTS}])[\u200c\u200d](?=[{_JOINED_SCRIPTS}])"
    r"|(?<=\U0001f3f4)[\U000e0061-\U000e007a]{5}\U000e007f"
)
_ANY_CONTROL = re.compile(_CONTROL)
_CONTROLS = re.compile(f"({_MEANINGFUL})|{_CONTROL}")


def clean(text: str, limit: int = MAX_TEXT) -> str:
    """One line, with nothing in it that a terminal would obey."""
    one_line = _BLANKS.sub(" ", text)
    short = _without_controls(one_line).strip(" ")[:limit]
    return _without_controls(short).rstrip(" ")  # the cut may have left a joiner at the end


def _without_controls(text: str) -> str:
    return _CONTROLS.sub(r"\1", text) if _ANY_CONTROL.search(text) else text
