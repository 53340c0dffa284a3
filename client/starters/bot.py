"""A mazerace bot. Race it with: mazerace connect URL -- python3 bot.py

It writes one JSON request a line and reads one reply. Whatever else it prints is its log.
"""
import json

BACK = {"north": "south", "south": "north", "west": "east", "east": "west"}


def choose(ways, at, exits):
    """Picks one of the ways that lead to a new square. x grows east, and y grows south."""
    # YOUR IDEA HERE. To begin with: which way brings `at` nearer to an exit?
    return ways[0]


def ask(**request):
    print(json.dumps(request), flush=True)
    reply = json.loads(input())
    if not reply["ok"]:
        raise RuntimeError(reply["error"]["message"])
    return reply


start = here = json.loads(input())
trail = []  # The way from the entrance to here.
while here["at"] not in start["exits"]:
    ways = [way for way in BACK if here["around"][way] in ("unknown", "exit")]
    if ways:
        way = choose(ways, here["at"], start["exits"])
        trail.append(way)
    else:  # A dead end: go back.
        way = BACK[trail.pop()]
    here = ask(type="move", dir=way)
ask(type="exit", path="".join(way[0].upper() for way in trail))
