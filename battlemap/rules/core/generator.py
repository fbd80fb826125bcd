"""The app's own dice."""

from dataclasses import dataclass
from hashlib import blake2b

from battlemap.rules.core.questions import Faces, Roll


@dataclass
class DiceGenerator:
    """Rolls dice from a seed, alike on every platform and version of Python."""

    seed: int
    thrown: int = 0

    def roll(self, roll: Roll) -> Faces:
        return tuple(map(self.face, roll.thrown))

    def face(self, sides: int) -> int:
        self.thrown += 1
        # Each face is a hash of the seed and a count, so those two numbers are the whole state.
        digest = blake2b(b"%d/%d" % (self.seed, self.thrown), digest_size=8).digest()
        return int.from_bytes(digest) % sides + 1
