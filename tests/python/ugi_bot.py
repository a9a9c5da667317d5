"""A UGI program that plays the first legal move, but for one misdeed in its first life.

Its arguments are the misdeed and a file, to which it adds its process number and its child's.
It repeats the value of each option in the other case, and copies its input to $TRANSCRIPT.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

import stalemaze as sm

misdeed, log = sys.argv[1], Path(sys.argv[2])
if log.exists() and misdeed != "always hang":
    misdeed = None
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
with log.open("a") as file:
    print(os.getpid(), child.pid, file=file)
if misdeed == "stillborn":
    child.kill()
    sys.exit("no licence")

for line in sys.stdin:
    command, _, rest = line.strip().partition(" ")
    if os.environ.get("TRANSCRIPT"):
        with open(os.environ["TRANSCRIPT"], "a") as file:
            file.write(line)
    if command == "position":
        start, _, moves = rest.removeprefix("fen ").partition(" moves")
        position = sm.Position(start)
        for move in moves.split():
            position = position.play(move)
    elif command == "go" and misdeed == "die":
        child.kill()
        sys.exit("out of ideas")
    elif command == "go" and misdeed in ("hang", "always hang"):
        time.sleep(600)
    elif command == "go" and misdeed in ("flood", "endless line"):
        while True:
            print("x" * 4000, end="\n" * (misdeed == "flood"))
    elif command == "go":
        move = "a1k11" if misdeed == "illegal" else position.legal_moves()[0]
        print(f"info nodes 7 score mate 3 pv {move}\ninfo multipv 2 score cp 0\nbestmove {move}\r")
    elif command == "setoption":
        print("info string", rest.partition(" value ")[2].swapcase())
    elif command in ("ugi", "isready"):
        print("ugiok" if command == "ugi" else "readyok")
    sys.stdout.flush()
