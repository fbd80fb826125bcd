"""Plays a battle in a child process, kills it at a random moment, and opens what is left. Run as a script.

It forks, so that each of many deaths need not wait for Python to start.
"""

import os
import random
import signal
import sys
import time
from contextlib import closing
from pathlib import Path

from battlemap.files.opening import open_copy, open_to_play


def play_for_ever(path, pipe):
    """Each step writes its own number into the battle, and is reported once `give` has returned."""
    controller, _ = open_to_play(path)
    while True:
        order = {"do": "edit", "unit": "pikes", "notes": f"{controller.position + 1} " + "x" * 3000}
        controller.give(controller.read(order))
        assert not controller.save_error
        os.write(pipe, b"%d\n" % controller.position)


def kill_once(path, rng):
    """The last step reported, and whether the death came in the middle of a write."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            play_for_ever(path, writing)
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as told:
        first = told.readline()
        time.sleep(rng.uniform(0, 0.01))
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
        return int((first + told.read()).split()[-1]), Path(f"{path}-journal").exists()


def main(path, deaths):
    rng, mid_write = random.Random(1), 0
    controller, file = open_copy("river-crossing", seed=1)
    with closing(file):
        controller.give(controller.read({"do": "edit", "unit": "pikes", "notes": "1 "}))
        file.save_as(path)
    for _ in range(deaths):
        finished, writing = kill_once(path, rng)
        mid_write += writing
        controller, file = open_to_play(path)
        with closing(file):
            assert controller.position in (finished, finished + 1)
            assert controller.state.units["pikes"].card.notes.split()[0] == str(controller.position)
    controller, file = open_to_play(path)
    for step in controller.line[1:]:
        assert file.state_at(step).units["pikes"].card.notes.split()[0] == str(step)
    print(mid_write)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
