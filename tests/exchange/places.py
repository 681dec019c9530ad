"""The places that warnings name."""

import re


def named_lines(messages):
    """The numbers in "line 3" and "rows 3–7, 9 and 11"."""
    places = re.findall(r"(?i)\b(?:line|row|result)s? ((?:\d+(?:–|, | and )?)+)", " ".join(messages))
    spans = re.findall(r"(\d+)(?:–(\d+))?", " ".join(places))
    return {number for low, high in spans for number in range(int(low), int(high or low) + 1)}
