#!/usr/bin/env python3
"""Plays Space Invasion. It aims ahead of the lowest alien, and never flies into anything that the forecast shows.

Usage: bot.py [SITE] [TOKEN], with parlour.py beside it. With an account's token, its score goes on the bots'
leaderboard. `bot.py --help` has more.
"""

from __future__ import annotations

import parlour

WAYS = [[], ["left"], ["right"]]
TICKS_A_TURN = 5
# A way is safe if nothing touches the ship at any of these ticks from now.
LOOK_AHEAD = range(2, 30, 2)
# The forecast holds no further than this.
FORECAST_TICKS = 60


def aim(view: parlour.InvadersView, future: parlour.Forecast) -> float:
    """The x at which a shot fired now would meet the best target."""
    ship = future.ship()
    targets = [alien for alien in future.aliens() if alien.kind != "courier" and 0 < alien.y < ship.y]
    if not targets:
        return ship.x
    target = min(targets, key=lambda alien: abs(alien.x - ship.x) - alien.y)
    flight = round((ship.y - target.y) / view["ships"][0]["gun"]["speed"])
    return next(alien.x for alien in future.aliens(min(flight, FORECAST_TICKS)) if alien.id == target.id)


def ticks_until_hit(future: parlour.Forecast, dangers: dict[int, list[parlour.Box]], way: list[str]) -> int:
    for ticks in LOOK_AHEAD:
        ship = future.ship(ticks, way)
        if any(ship.touches(danger, margin=3) for danger in dangers[ticks]):
            return ticks
    return LOOK_AHEAD.stop


def pilot(view: parlour.InvadersView) -> parlour.Move:
    future = parlour.forecast(view)
    goal = aim(view, future)
    dangers = {ticks: future.dangers(ticks) for ticks in LOOK_AHEAD}

    def merit(way: list[str]) -> tuple[int, float]:
        return ticks_until_hit(future, dangers, way), -abs(future.ship(TICKS_A_TURN, way).x - goal)

    way = max(WAYS, key=merit)
    return parlour.Move([*way, "fire"], TICKS_A_TURN, note=f"aiming at x = {goal:.0f}")


if __name__ == "__main__":
    parlour.main(parlour.Invaders, pilot)
