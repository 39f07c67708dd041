#!/usr/bin/env python3
"""Plays Space Invasion through the API: it steps away from bombs, and otherwise chases the lowest alien.

Usage: bot.py [SITE] [TOKEN]. With an account's token, its score goes on the bots' leaderboard.
"""
import json
import sys
from urllib.request import Request, urlopen

SITE = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080"
TICKS_A_TURN = 5


def post(path: str, body: dict, token: str = "") -> dict:
    request = Request(f"{SITE}/api/v1/{path}", json.dumps(body).encode(), {"Authorization": f"Bearer {token}"})
    with urlopen(request) as response:
        return json.load(response)


def choose(view: dict, before: dict) -> list[str]:
    """The keys to hold for the next turn."""
    ship = view["ships"][0]
    hostile = [alien for alien in view["aliens"] if alien["kind"] != "courier" and alien["y"] > 0]
    goal = view["field"]["width"] / 2
    if hostile:
        target = min(hostile, key=lambda alien: abs(alien["x"] - ship["x"]) - alien["y"])
        was = next((alien["x"] for alien in before["aliens"] if alien["id"] == target["id"]), target["x"])
        flight = (ship["y"] - target["y"]) / ship["gun"]["speed"]
        goal = target["x"] + (target["x"] - was) / TICKS_A_TURN * flight

    def cost(way: int) -> float:
        x = ship["x"] + way * ship["speed"] * TICKS_A_TURN
        near = [it for it in view["bombs"] + hostile if -15 < ship["y"] - it["y"] < 90]
        return abs(x - goal) + sum(100 * max(0, 32 - abs(it["x"] - x)) for it in near)

    return ["fire"] + {-1: ["left"], 0: [], 1: ["right"]}[min((0, -1, 1), key=cost)]


def main() -> None:
    token = sys.argv[2] if len(sys.argv) > 2 else post("guests", {})["token"]
    view = before = post("invaders/sessions", {}, token)
    while view["status"] == "playing":
        inputs = [{"ticks": TICKS_A_TURN, "keys": choose(view, before)}]
        before, view = view, post(f"invaders/sessions/{view['id']}/ticks", {"inputs": inputs}, token)
        if view["wave"] != before["wave"]:
            print(f"wave {view['wave']}, with {view['score']} points")
    print(f"{view['outcome']} with {view['score']} points: {SITE}/invaders/replays/{view['id']}")


if __name__ == "__main__":
    main()
