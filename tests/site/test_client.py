"""The client against a real site, through a relay that loses answers and tells it to wait. bots.rs runs this."""

import sys
import threading
import time
import unittest
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest import mock
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import parlour

SITE = sys.argv.pop(1)
faults = []


class Relay(BaseHTTPRequestHandler):
    def do_GET(self):
        fault = faults.pop(0) if faults else None
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if fault == "busy":
            self.answer(429, {"Retry-After": "7"}, b"")
            return
        headers = {"Authorization": self.headers["Authorization"]} if "Authorization" in self.headers else {}
        try:
            reply = build_opener(ProxyHandler({})).open(Request(SITE + self.path, body, headers, method=self.command))
        except HTTPError as refusal:
            reply = refusal
        if fault != "lost":
            self.answer(reply.status, {"Content-Type": reply.headers["Content-Type"]}, reply.read())

    do_POST = do_GET

    def answer(self, status, headers, body):
        self.send_response_only(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


class Client(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        relay = ThreadingHTTPServer(("127.0.0.1", 0), Relay)
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        cls.site = parlour.Site(f"http://127.0.0.1:{relay.server_port}")

    def test_a_move_whose_answer_is_lost_is_played_once(self):
        invaders = parlour.Invaders(self.site)
        invaders.reset(seed=1)
        faults.extend(["lost", "lost"])
        self.assertEqual(invaders.step(["left"])["tick"], 5)
        hangman = parlour.Hangman(self.site)
        hangman.reset(seed=1)
        faults.append("lost")
        self.assertEqual(hangman.step("zzzz")["round"]["misses"], 1)

    def test_it_waits_for_as_long_as_it_is_told(self):
        faults.append("busy")
        with mock.patch.object(time, "sleep") as sleep:
            self.assertIn("name", self.site.get("me"))
        sleep.assert_called_once_with(7)

    def test_a_refusal_is_not_sent_again(self):
        with self.assertRaises(parlour.ParlourError) as raised:
            parlour.Invaders(self.site, wave=11).reset()
        self.assertEqual(raised.exception.code, "invalid")

    def test_the_forecast_comes_true(self):
        game = parlour.Invaders(self.site, wave=6)
        game.reset(seed=3)
        future = parlour.forecast(game.step(parlour.Move([], 150)))
        view = game.step(parlour.Move(["left"], 40))
        self.assertEqual(future.ship(40, ["left"]).x, view["ships"][0]["x"])
        foreseen = {box.id: box for box in future.aliens(40) + future.bombs(40)}
        self.assertTrue(view["bombs"])
        for thing in view["bombs"] + [alien for alien in view["aliens"] if alien["kind"] != "courier"]:
            self.assertAlmostEqual(foreseen[thing["id"]].x, thing["x"], delta=0.5)
            self.assertAlmostEqual(foreseen[thing["id"]].y, thing["y"], delta=0.5)

    def test_a_comparison_tells_a_steady_gain_from_luck(self):
        scores = [900, 4000, 150, 7000, 2500, 300, 5200, 1800]
        self.assertTrue(parlour.Comparison(scores, [score + 50 for score in scores]).is_more_than_chance)
        self.assertFalse(parlour.Comparison(scores, [*scores[1:], 9000]).is_more_than_chance)
        self.assertEqual(parlour.Comparison(scores, scores).p_value, 1)


unittest.main()
