"""A client for a Parlour site, for people who write bots. It needs Python 3.9 or later, and nothing else.

    import parlour

    game = parlour.Invaders(parlour.Site("http://127.0.0.1:8080"))
    view = game.reset(seed=1)
    while view["status"] == "playing":
        view = game.step(["fire"])
    print(view["score"])

A bot is a function from a view to a move. `play`, `compare`, `enter` and `main` each take one. The site's manual has
a guide, at /manual/bots.
"""

from __future__ import annotations

import argparse
import http.client
import json
import os
import random
import statistics
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypedDict, TypeVar, Union, cast
from urllib.parse import urlsplit

DEFAULT_SITE = "http://127.0.0.1:8080"
TIMEOUT_SECONDS = 30
# A request is given up when it has failed for this long.
PATIENCE_SECONDS = 120
DEFAULT_TICKS = 5

Status = Literal["playing", "finished"]


class Gun(TypedDict):
    reload: int
    speed: int
    fan: list[int]
    damage: int
    pierces: bool


class Spot(TypedDict):
    """The centre of something, in pixels from the top left of the field."""

    kind: str
    x: int
    y: int


class Ship(Spot):
    health: int
    max_health: int
    shield: int
    speed: int
    gun: Gun
    ready_at: int
    protected_until: int


class Alien(Spot):
    id: int
    hit_points: int
    guarded: bool


class Bomb(Spot):
    id: int
    to_x: int
    to_y: int
    ends_at: int


class InvadersView(TypedDict):
    """The main fields of a game of Space Invasion. The site lists them all at /api/docs."""

    id: str
    status: Status
    outcome: Literal["won", "lost"] | None
    tick: int
    score: int
    wave: int
    ships: list[Ship]
    aliens: list[Alien]
    bombs: list[Bomb]
    pickups: list[Spot]
    forecast: dict[str, Any]


class Round(TypedDict):
    pattern: str
    guessed: list[str]
    found: list[str]
    misses: int
    max_misses: int
    score: int
    outcome: Literal["won", "lost"] | None
    phrase: str | None


class HangmanView(TypedDict):
    """The main fields of a game of hangman. In the round's `pattern`, `*` is a letter still to be found."""

    id: str
    status: Status
    version: int
    keyboard: list[str]
    round: Round


class ParlourError(Exception):
    """The site has refused a request, or cannot be reached. `code` is the name that the manual has for it."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code


class Site:
    """One player at one site. Without a token, that is a new guest."""

    def __init__(self, url: str = DEFAULT_SITE, token: str | None = None) -> None:
        self.url = url.rstrip("/")
        parts = urlsplit(self.url)
        if parts.scheme not in ("http", "https"):
            raise ParlourError("invalid", f"A site's address begins with http:// or https://, and {url} does not.")
        connection = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
        self._connection = connection(parts.netloc, timeout=TIMEOUT_SECONDS)
        self._root = f"{parts.path}/api/v1/"
        self._has_answered = False
        self.token = token
        if not token:
            self.token = self.post("guests")["token"]

    def get(self, path: str) -> Any:
        """Reads a route of the API, such as `me/scores`."""
        return self._request("GET", path, None)

    def post(self, path: str, **fields: Any) -> Any:
        """Posts the fields that are not None. It is sent again if no answer comes, so it must be safe to repeat."""
        body = {name: value for name, value in fields.items() if value is not None}
        return self._request("POST", path, json.dumps(body).encode())

    def _request(self, method: str, path: str, body: bytes | None) -> Any:
        deadline = time.monotonic() + PATIENCE_SECONDS
        # The first resend is at once, since the site has most likely just closed an idle connection.
        pause = 0.0
        while True:
            try:
                response, answer = self._send(method, path, body)
            except (OSError, http.client.HTTPException) as cause:
                self._connection.close()
                error = ParlourError("unreachable", f"{self.url} does not answer: {cause}")
                # A site that has never answered has most likely been mistyped, and waiting would not help.
                if not self._has_answered:
                    raise error from cause
                wait = pause
            else:
                if response.status < 300:
                    return answer
                error = _refusal(response, answer)
                retry_after = response.getheader("Retry-After", "")
                if not retry_after.isdigit() and response.status not in (429, 502, 503, 504):
                    raise error
                wait = int(retry_after) if retry_after.isdigit() else pause
            if time.monotonic() + wait > deadline:
                raise error
            time.sleep(wait)
            pause = min(2 * pause + 0.25, 5.0)

    def _send(self, method: str, path: str, body: bytes | None) -> tuple[http.client.HTTPResponse, Any]:
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        self._connection.request(method, self._root + path, body, headers)
        response = self._connection.getresponse()
        text = response.read().decode(errors="replace")
        self._has_answered = True
        is_json = "json" in response.getheader("Content-Type", "")
        return response, json.loads(text) if is_json else text


def _refusal(response: http.client.HTTPResponse, answer: Any) -> ParlourError:
    if response.status == 401:
        return ParlourError("unauthenticated", "That token is wrong, or has ended. Make a new one, and copy all of it.")
    if isinstance(answer, dict) and "code" in answer:
        return ParlourError(answer["code"], answer["detail"])
    return ParlourError("unreachable", f"The answer was {response.status} {response.reason}. Is that a Parlour site?")


@dataclass(frozen=True)
class Move:
    """Keys to hold for some ticks, with a note that the replay shows. The keys are left, right, up, down and fire."""

    keys: Sequence[str] = ()
    ticks: int = DEFAULT_TICKS
    note: str | None = None


@dataclass(frozen=True)
class Box:
    """Something on the field at one moment, with its hit box. `x` and `y` are its centre."""

    kind: str
    x: float
    y: float
    width: int
    height: int
    id: int = 0

    def touches(self, other: Box, margin: float = 0) -> bool:
        """Whether the two boxes touch, or come within `margin` pixels of it."""
        is_level = abs(self.y - other.y) <= (self.height + other.height) / 2 + margin
        return is_level and abs(self.x - other.x) <= (self.width + other.width) / 2 + margin


class Forecast:
    """Where everything will be, up to 60 ticks ahead. It comes true, except for what you shoot or catch first."""

    def __init__(self, view: InvadersView, rules: dict[str, Any]) -> None:
        self._ship = view["ships"][0]
        self._forecast = view["forecast"]
        things = rules["ships"] + rules["aliens"] + rules["bombs"] + rules["pickups"]
        self._sizes = {thing["kind"]: (thing["width"], thing["height"]) for thing in things}

    def ship(self, ticks: int = 0, keys: Sequence[str] = ()) -> Box:
        """Where your ship will be after holding these keys for so many ticks."""
        left, top, right, bottom = self._forecast["zone"]
        distance = self._ship["speed"] * ticks
        x = self._ship["x"] + distance * (("right" in keys) - ("left" in keys))
        y = self._ship["y"] + distance * (("down" in keys) - ("up" in keys))
        return self._box(self._ship["kind"], min(max(x, left), right), min(max(y, top), bottom), 0)

    def aliens(self, ticks: int = 0) -> list[Box]:
        """The aliens, so many ticks from now. Some may be outside the field."""
        boxes = []
        for alien_id, look, path, offset_x, offset_y in self._forecast["aliens"]:
            x, y = self._position(path, ticks)
            boxes.append(self._box(self._forecast["looks"][look][0], x + offset_x, y + offset_y, alien_id))
        return boxes

    def bombs(self, ticks: int = 0) -> list[Box]:
        """The bombs that will be in flight then, with those that have yet to be fired."""
        boxes = []
        for bomb_id, kind, path, end, _ in self._forecast["bombs"]:
            if self._forecast["paths"][path][0] <= ticks <= end:
                boxes.append(self._box(kind, *self._position(path, ticks), bomb_id))
        return boxes

    def pickups(self, ticks: int = 0) -> list[Box]:
        """The pickups that will be falling then."""
        boxes = []
        for pickup_id, kind, path in self._forecast["pickups"]:
            if self._forecast["paths"][path][0] <= ticks:
                boxes.append(self._box(kind, *self._position(path, ticks), pickup_id))
        return boxes

    def dangers(self, ticks: int = 0) -> list[Box]:
        """All that it will then hurt to touch."""
        return self.bombs(ticks) + [alien for alien in self.aliens(ticks) if alien.kind not in ("courier", "saucer")]

    def _box(self, kind: str, x: float, y: float, thing_id: int) -> Box:
        width, height = self._sizes[kind]
        return Box(kind, x, y, width, height, thing_id)

    def _position(self, path: int, ticks: int) -> tuple[float, float]:
        """A path is a flat list of a tick, an x and a y for each of its corners, which straight lines join."""
        numbers = self._forecast["paths"][path]
        start, x, y = numbers[:3]
        for index in range(3, len(numbers), 3):
            end, next_x, next_y = numbers[index : index + 3]
            if ticks < end:
                part = max(0, ticks - start) / (end - start)
                return x + (next_x - x) * part, y + (next_y - y) * part
            start, x, y = end, next_x, next_y
        return x, y


View = TypeVar("View", InvadersView, HangmanView)
Action = TypeVar("Action")


class Game(ABC, Generic[View, Action]):
    """One game after another, of one kind. `view` is how the present one stands."""

    name: str
    view: View

    def __init__(self, site: Site) -> None:
        self.site = site

    @abstractmethod
    def reset(self, seed: int | None = None, label: str | None = None) -> View:
        """Starts a new game. The same seed gives the same game. The label is shown in your history of scores."""

    @abstractmethod
    def resume(self, session: str) -> View:
        """Goes on with a game that has been started."""

    @abstractmethod
    def step(self, move: Action) -> View:
        """Plays one move."""

    @property
    @abstractmethod
    def score(self) -> int:
        """The present game's points."""

    @abstractmethod
    def describe(self) -> str:
        """How the present game went, with a link to it."""

    def finish(self, bot: Callable[[View], Action]) -> int:
        """Has a bot play the rest of the present game, and returns its score."""
        while self.view["status"] == "playing":
            self.step(bot(self.view))
        return self.score

    def play(self, bot: Callable[[View], Action], seed: int | None = None, label: str | None = None) -> int:
        """Has a bot play a new game, and returns its score."""
        self.reset(seed, label)
        return self.finish(bot)


# A game of Space Invasion takes a `Move`, or just its keys. Python 3.9 cannot write this with a `|`.
InvadersMove = Union[Move, Sequence[str]]


class Invaders(Game[InvadersView, InvadersMove]):
    """Space Invasion in step mode, where time stands still until you move."""

    name = "invaders"

    def __init__(self, site: Site, ship: str = "falcon", wave: int = 1) -> None:
        super().__init__(site)
        self.ship = ship
        self.wave = wave
        self.rules: dict[str, Any] = site.get("invaders/rules")

    def reset(self, seed: int | None = None, label: str | None = None) -> InvadersView:
        started = self.site.post("invaders/sessions", ships=[self.ship], wave=self.wave, seed=seed, label=label)
        return self.resume(started["id"])

    def resume(self, session: str) -> InvadersView:
        self.view = cast(InvadersView, self.site.get(f"invaders/sessions/{session}"))
        if self.view["status"] == "playing":
            # Only the answer to a move has a forecast, and a move may have no ticks.
            self._post_ticks([], None)
        return self.view

    def step(self, move: InvadersMove) -> InvadersView:
        """Holds some keys for 5 ticks, or as a `Move` says."""
        if not isinstance(move, Move):
            move = Move(move)
        keys = [move.keys] if isinstance(move.keys, str) else list(move.keys)
        return self._post_ticks([{"ticks": move.ticks, "keys": keys}], move.note)

    def _post_ticks(self, inputs: list[dict[str, Any]], note: str | None) -> InvadersView:
        # With `from_tick`, the site skips any ticks that it has played already.
        path = f"invaders/sessions/{self.view['id']}/ticks"
        answer = self.site.post(path, inputs=inputs, from_tick=self.view["tick"], forecast=True, note=note)
        self.view = cast(InvadersView, answer)
        self.view["forecast"]["rules"] = self.rules
        return self.view

    @property
    def score(self) -> int:
        return self.view["score"]

    def describe(self) -> str:
        link = f"{self.site.url}/invaders/replays/{self.view['id']}"
        return f"{self.view['outcome']} in wave {self.view['wave']} with {self.score} points: {link}"


def forecast(view: InvadersView) -> Forecast:
    """The next second of a game that `Invaders` is playing."""
    return Forecast(view, view["forecast"]["rules"])


class Hangman(Game[HangmanView, str]):
    """Hangman, one round to a game. By default the word is a common English one, as in a contest."""

    name = "hangman"

    def __init__(self, site: Site, word_list: str = "common-words") -> None:
        super().__init__(site)
        self.word_list = word_list

    def reset(self, seed: int | None = None, label: str | None = None) -> HangmanView:
        answer = self.site.post("hangman/sessions", list=self.word_list, seed=seed, label=label)
        self.view = cast(HangmanView, answer)
        return self.view

    def resume(self, session: str) -> HangmanView:
        self.view = cast(HangmanView, self.site.get(f"hangman/sessions/{session}"))
        return self.view

    def step(self, move: str) -> HangmanView:
        """Guesses one letter, or the whole word."""
        self._post("guesses", {"letter" if len(move) == 1 else "phrase": move})
        # On a list, the site would go on to offer another round.
        if self.view["round"]["outcome"] and self.view["status"] == "playing":
            self._post("finish", {})
        return self.view

    def _post(self, route: str, fields: dict[str, str]) -> None:
        session = self.view["id"]
        try:
            self.view = self.site.post(f"hangman/sessions/{session}/{route}", version=self.view["version"], **fields)
        except ParlourError as error:
            # The move was played, and its answer was lost. The version has kept it from being played twice.
            if error.code != "stale_version":
                raise
            self.resume(session)

    def words(self) -> list[str]:
        """The common English words, which a contest deals from unless its teacher has chosen a list."""
        return cast(str, self.site.get("hangman/words")).split()

    @property
    def score(self) -> int:
        return self.view["round"]["score"]

    def describe(self) -> str:
        played = self.view["round"]
        link = f"{self.site.url}/hangman/games/{self.view['id']}"
        return f"{played['outcome']} on {played['phrase']} with {self.score} points: {link}"


@dataclass(frozen=True)
class Comparison:
    """Two bots' scores on the same seeds."""

    first: list[int]
    second: list[int]

    @property
    def difference(self) -> float:
        """How much better the second did, on average."""
        return statistics.fmean(self.second) - statistics.fmean(self.first)

    @property
    def p_value(self) -> float:
        """How often two bots that are equally good would differ by this much. It is a paired permutation test."""
        shuffles = 10_000
        differences = [second - first for first, second in zip(self.first, self.second)]
        seen = abs(sum(differences))
        dice = random.Random(0)
        # If the bots are equally good, each game could as well have gone the other way.
        totals = (sum(dice.choice((-1, 1)) * difference for difference in differences) for _ in range(shuffles))
        return (sum(abs(total) >= seen for total in totals) + 1) / (shuffles + 1)

    @property
    def is_more_than_chance(self) -> bool:
        return self.p_value < 0.05

    def __str__(self) -> str:
        means = f"{statistics.fmean(self.first):.1f} and {statistics.fmean(self.second):.1f}"
        if self.is_more_than_chance:
            verdict = f"The {'second' if self.difference > 0 else 'first'} is better, by more than chance"
        else:
            verdict = "That could be chance. More seeds may tell them apart"
        return f"Over {len(self.first)} games the means are {means}. {verdict} (p = {self.p_value:.3f})."


def compare(
    game: Game[View, Action],
    first: Callable[[View], Action],
    second: Callable[[View], Action],
    seeds: Iterable[int] = range(1, 21),
) -> Comparison:
    """Plays two bots on the same seeds. With fewer than six seeds, no difference can be told from chance."""
    seeds = list(seeds)
    scores = [[game.play(bot, seed, _name_of(bot)) for seed in seeds] for bot in (first, second)]
    return Comparison(scores[0], scores[1])


def _name_of(bot: object) -> str:
    return str(getattr(bot, "__name__", type(bot).__name__))[:60]


def enter(game: Game[View, Action], bot: Callable[[View], Action], contest: str) -> float:
    """Uses up an entry in a contest, or finishes your last one if that is unfinished. Returns its mean score."""
    path = f"assignments/{contest}/entries"
    terms = game.site.get(path)
    if terms["game"] != game.name:
        raise ParlourError("invalid", f"This contest is in {terms['game']}, and this bot plays {game.name}.")
    made = terms["items"]
    is_resumed = bool(made) and not made[-1]["finished"]
    # With its number, asking twice for an entry makes only one.
    entry = made[-1] if is_resumed else game.site.post(path, number=len(made) + 1)
    print(f"{'Going on with' if is_resumed else 'Playing'} entry {entry['number']} of {terms['entries']}.")
    for number, session in enumerate(entry["sessions"], 1):
        try:
            game.resume(session)
        except ParlourError as error:
            if error.code != "not_found":
                raise
            print(f"Game {number} has been discarded.")
            continue
        game.finish(bot)
        print(f"Game {number}: {game.describe()}")
    return float(game.site.get(path)["items"][entry["number"] - 1]["score"])


def main(kind: Callable[[Site], Game[View, Action]], bot: Callable[[View], Action]) -> None:
    """Makes a script of a bot, as in `parlour.main(parlour.Invaders, my_bot)`. Run that with --help to see more."""
    parser = argparse.ArgumentParser(description="Plays a bot on a Parlour site.")
    parser.add_argument("site", nargs="?", default=os.environ.get("PARLOUR_SITE", DEFAULT_SITE))
    parser.add_argument("token", nargs="?", default=os.environ.get("PARLOUR_TOKEN"), help="without one, it is a guest")
    parser.add_argument("--games", type=int, default=1, help="how many games to play")
    parser.add_argument("--seed", type=int, help="the first game's seed. The next game has the next")
    parser.add_argument("--wave", type=int, help="the wave of Space Invasion to start at")
    parser.add_argument("--label", help="what your history of scores calls these games")
    parser.add_argument("--enter", metavar="CONTEST", help="use up an entry in the contest with this id")
    options = parser.parse_args()
    has_practice_options = options.games != 1 or (options.seed, options.wave, options.label) != (None, None, None)
    if options.enter and (has_practice_options or not options.token):
        parser.error("--enter needs your token, and takes no other option, since the contest chooses the games")
    if options.games < 1:
        parser.error("--games must be at least 1")
    try:
        game = kind(Site(options.site, options.token))
        if options.wave is not None:
            if not isinstance(game, Invaders):
                parser.error("--wave is only for Space Invasion")
            game.wave = options.wave
        if options.enter:
            print(f"The entry's mean is {enter(game, bot, options.enter):.1f}.")
            return
        scores = []
        for number in range(options.games):
            scores.append(game.play(bot, None if options.seed is None else options.seed + number, options.label))
            print(game.describe())
        if len(scores) > 1:
            print(f"The mean is {statistics.fmean(scores):.1f}.")
    except ParlourError as error:
        sys.exit(str(error))
