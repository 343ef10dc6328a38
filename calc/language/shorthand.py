"""Finds names by one of their words, or by their beginning."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator


class Shorthands:
    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = sorted(keys)
        self._by_word: dict[str, list[str]] = defaultdict(list)
        for key in self._keys:
            for word in dict.fromkeys(key.split()):
                self._by_word[word].append(key)

    def beginning_with(self, beginning: str) -> Iterator[str]:
        for index in range(bisect_left(self._keys, beginning), len(self._keys)):
            if not self._keys[index].startswith(beginning):
                return
            yield self._keys[index]

    def holding(self, words: str) -> Iterator[str]:
        rarest = min((self._by_word.get(word, []) for word in words.split(" ")), key=len)
        return (key for key in rarest if f" {words} " in f" {key} ")
