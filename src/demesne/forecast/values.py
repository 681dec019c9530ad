"""Reads a list of values to try, in which a comma may part two numbers or stand inside one."""

import itertools
import re

from demesne.errors import Refusal

MOST_VALUES = 200
MOST_JOINTS = 12  # whose readings are all tried
LONGEST_GUESS = 9  # digits

_GAP = "[, _'’]"
_NUMBER = rf"[-+]?(?:[1-9]\d{{0,2}}(?:{_GAP}\d{{3}}){{1,7}}|\d{{1,24}})"
_VALUE = re.compile(rf"({_NUMBER})(?:\.\.({_NUMBER})(?::({_NUMBER}))?)?", re.ASCII)
_JOINT = re.compile(r"(?<=\d)[, ](?=\d{3}(?!\d))")  # a comma or a space that could stand inside a number
_TAIL = re.compile(r"(?<!\d)0\d\d")  # digits that can only be the end of one
_THOUSANDS = re.compile(r"(?:-?[1-9]\d?,\d{3},)+-?[1-9]\d?,\d{3}")  # nobody tries 1, 500, 2 and 500


def split(name: str, typed: str) -> list[str]:
    """`10,20,30` is three values, `1,000` is one, and `500, 1,500` and `1,000,2,000` are two each."""
    text = " ".join(typed.split())
    numbers = re.sub(r"(?<=\d) ?(?:\.\.\.?|to|…) ?(?=[-+]?\d)", "..", text.replace("−", "-"))
    if not re.fullmatch(r"[-+\d.:;, _'’]+", numbers):
        return re.split(r";|(?<!\d),|,(?!\d{3}(?!\d))" if ", " in text or _TAIL.search(text) else "[,;]", text)
    if len(readings := _likely_readings(numbers)) != 1:
        raise Refusal(
            f"Cannot tell where each value of {name} ends in '{typed}'."
            " Put a space after each comma that parts two values, or write thousands without a comma."
        )
    return readings[0]


def _likely_readings(text: str) -> list[list[str]]:
    plain = _parted(text)
    if not _JOINT.search(text):
        return [plain]
    plain_will_do = all(map(_is_value, plain))
    # Where the values are parted in one way, the other kinds of gap are inside numbers.
    for parting in (" ?; ?| ?, | ,", r" (?!\d{3}(?!\d))"):
        parts = list(filter(None, re.split(parting, text)))
        if len(parts) > 1 and all(map(_VALUE.fullmatch, parts)) and not any(map(_TAIL.match, parts)):
            return [parts, plain] if plain_will_do and _rises(plain) and not _rises(parts) else [parts]
    if _THOUSANDS.fullmatch(text):
        return [re.findall(r"[^,]+,\d{3}", text)]
    if plain_will_do and not re.fullmatch(r"[1-9],\d{3}", text):
        return [plain]
    readings = _every_reading(text)
    if len(readings) < 2 or plain_will_do:
        return readings
    rising = [each for each in readings if _rises(each) and max(map(abs, _ends(each))) < 10**LONGEST_GUESS]
    return rising[:1] if rising[:1] == readings[:1] else rising


def _every_reading(text: str) -> list[list[str]]:
    """Each way to take the joints that leaves only numbers and ranges, with the fewest values first."""
    first, *groups = _JOINT.split(text)
    ways = itertools.product(("", ","), repeat=len(groups)) if len(groups) <= MOST_JOINTS else ()
    readings = (_parted(first + "".join(map(str.__add__, way, groups))) for way in ways)
    return [values for values in readings if all(map(_is_value, values))]


def _parted(text: str) -> list[str]:
    return re.findall("[^,; ]+", text)


def _is_value(text: str) -> bool:
    return not _TAIL.search(text) and (".." in text or ":" not in text)


def _ends(values: list[str]) -> list[int]:
    return [_whole(end) for found in map(_VALUE.fullmatch, values) if found for end in found.group(1, 2) if end]


def _rises(values: list[str]) -> bool:
    return _ends(values) == sorted(_ends(values))


def spelt_out(typed: str) -> list[str]:
    """A range as its numbers, a number in plain digits, and anything else as it is."""
    if not (found := _VALUE.fullmatch(typed)):
        return [typed]
    if not found[2]:
        return [re.sub(_GAP, "", typed)]
    first, last, step = _whole(found[1]), _whole(found[2]), abs(_whole(found[3] or "1"))
    if not step:
        raise Refusal(f"The range {typed} cannot go in steps of 0.")
    way = 1 if first <= last else -1
    return [str(number) for number in range(first, last + way, step * way)[: MOST_VALUES + 1]]


def _whole(number: str) -> int:
    return int(re.sub(_GAP, "", number))
