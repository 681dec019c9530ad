"""A three-way merge of plain data: what a form has changed, with what has changed since it was opened."""

from typing import Any, NamedTuple


class Clash(NamedTuple):
    """Something that both have changed. None stands for what is not there."""

    path: tuple[str, ...]
    typed: Any
    saved: Any


class Merge:
    """Mappings are merged by key, and lists of words as sets. Anything else is one value."""

    def __init__(self, *, keep_typed: bool) -> None:
        self.keep_typed = keep_typed
        self.clashes: list[Clash] = []

    def merged(self, opened: Any, typed: Any, saved: Any, path: tuple[str, ...] = ()) -> Any:
        if saved in (opened, typed):
            return typed
        if typed == opened:
            return saved
        if isinstance(typed, dict) and isinstance(saved, dict):
            opened = opened if isinstance(opened, dict) else {}
            parts = {
                key: self.merged(opened.get(key), typed.get(key), saved.get(key), (*path, key)) for key in saved | typed
            }
            return {key: part for key, part in parts.items() if part is not None}
        if all(map(_is_words, (opened, typed, saved))):
            opened, typed, saved = opened or [], typed or [], saved or []
            both = dict.fromkeys([*saved, *typed])
            return [word for word in both if word not in opened or (word in typed and word in saved)]
        return self.clash(typed, saved, path)

    def clash(self, typed: Any, saved: Any, path: tuple[str, ...] = ()) -> Any:
        self.clashes.append(Clash(path, typed, saved))
        return typed if self.keep_typed else saved


def _is_words(value: object) -> bool:
    return value is None or (isinstance(value, list) and all(isinstance(word, str) for word in value))
