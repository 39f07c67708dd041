#!/usr/bin/env python3
"""Plays hangman. It keeps the words that could still be the answer, and guesses the letter that most of them have.

Usage: hangman_bot.py [SITE] [TOKEN], with parlour.py beside it. `hangman_bot.py --help` has more.
"""

from __future__ import annotations

import re
from collections import Counter

import parlour

# For a word that the bot does not know, the commonest letters in English come first.
BY_FREQUENCY = "esiarntolcdupmghbyfvkwzxqj"

words: list[str] = []


def possible_words(pattern: str, guessed: list[str]) -> list[str]:
    """A hidden place cannot hold a letter that has been tried, since that would be showing."""
    hidden = f"[^{''.join(guessed)}]" if guessed else "."
    fits = re.compile("".join(hidden if place == "*" else re.escape(place) for place in pattern.lower()))
    return [word for word in words if fits.fullmatch(word)]


def guesser(view: parlour.HangmanView) -> str:
    guessed = view["round"]["guessed"]
    counts = Counter(letter for word in possible_words(view["round"]["pattern"], guessed) for letter in set(word))
    untried = [letter for letter in [*BY_FREQUENCY, *view["keyboard"]] if letter not in guessed]
    return max(untried, key=lambda letter: counts[letter])


def open_game(site: parlour.Site) -> parlour.Hangman:
    game = parlour.Hangman(site)
    words[:] = game.words()
    return game


if __name__ == "__main__":
    parlour.main(open_game, guesser)
