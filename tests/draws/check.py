"""A second checker for certificates that an empty board is a draw. It shares nothing with `qubik verify`.

It takes only those in which the defender just blocks, as on 6x6x6 and 7x7x7. Usage: python check.py PROOF

A step is a game: some cells, and some lines cut down to those cells. It is held if the attacker, moving first, cannot
take all of a line. Sets of cells and of lines are Python's integers.
"""

import sys
from fractions import Fraction
from functools import cache
from itertools import product


def require(condition, fault):
    if not condition:
        sys.exit(f"refused: {fault}")


def members(bits):
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def read_set(digits):
    return int(f"{int(digits, 16):0{4 * len(digits)}b}"[::-1], 2)


def lines_of(n):
    """Every line of the cube, found by walking in each direction from each cell, in the certificate's order."""
    found = set()
    for start, way in product(product(range(n), repeat=3), product((-1, 0, 1), repeat=3)):
        walk = [[at + k * step for at, step in zip(start, way, strict=True)] for k in range(n)]
        if any(way) and all(0 <= at < n for at in walk[-1]):
            found.add((sum(map(abs, way)), *sorted((layer * n + row) * n + column for layer, row, column in walk)))
    return [sum(1 << cell for cell in cells) for _, *cells in sorted(found)]


def can_pair(lines):
    """Whether each of these sets can have two of its cells to itself."""
    wants, owner = [line for line in lines for _ in range(2)], {}

    def seat(who, seen):
        for cell in sorted(members(wants[who]), key=owner.__contains__):
            if cell not in seen:
                seen.add(cell)
                if cell not in owner or seat(owner[cell], seen):
                    owner[cell] = who
                    return True
        return False

    return all(seat(who, set()) for who in range(len(wants)))


class Checker:
    def __init__(self, n):
        self.n, self.lines, self.held = n, lines_of(n), []

    @cache  # noqa: B019
    def read_cell(self, name):
        layer, column, row = int(name[0]) - 1, ord(name[1]) - ord("a"), int(name[2:]) - 1
        require(all(0 <= at < self.n for at in (layer, column, row)), f"{name} is no cell")
        return 1 << (layer * self.n + row) * self.n + column

    def cells_used(self, zone, lines, words):
        """Checks that an answer stops every line, with parts that share no cell."""
        verb, *words = words
        require(verb in ("play", "pass"), f"only blocks are checked here, not '{verb}'")
        move = self.read_cell(words.pop(0)) if verb == "play" else 0
        parts, pairs = [move], 0
        for kind, value in zip(words[::2], words[1::2], strict=True):
            if kind == "pairs":
                parts.append(pairs := read_set(value))
            else:
                require(kind == "step" and 0 < int(value) <= len(self.held), f"'{kind} {value}' is no earlier step")
                its_zone, its_lines = self.held[int(value) - 1]
                parts.append(its_zone)
                lines &= ~its_lines
        used = 0
        for part in parts:
            require(not part & used and not part & ~zone, "a cell is used twice, or is not free")
            used |= part
        left = [self.lines[line] & pairs for line in members(lines) if not self.lines[line] & move]
        require(can_pair(left), "a line is not stopped")
        return used

    def step(self, heading, answers):
        number, zone, lines = int(heading[1]), read_set(heading[2]), read_set(heading[3])
        require(number == len(self.held) + 1, f"step {number} is out of order")
        cut = [self.lines[line] & zone for line in members(lines)]
        if heading[4:] == ["light"]:
            # Erdős and Selfridge.
            require(sum(Fraction(1, 2 ** line.bit_count()) for line in cut) < Fraction(1, 2), f"step {number} is heavy")
        else:
            require(not heading[4:] and all(line.bit_count() >= 2 for line in cut), f"step {number} is lost at once")
            unanswered = zone
            for answer in answers:
                unanswered &= self.cells_used(zone, lines, answer)
            for cell in members(unanswered):
                # An attack on a cell with one line is no stronger than one on any other cell of that line.
                through = [line for line in cut if line >> cell & 1]
                is_weak = not through or len(through) == 1 and through[0] & ~unanswered
                require(is_weak, f"an attack in step {number} has no answer")
        self.held.append((zone, lines))


def main(path):
    with open(path, encoding="utf-8") as file:
        version, position, winner, *rows = [line.split() for line in file if line.strip()]
    n = int(position[1][0])
    require(version == ["qubik", "proof", "3"] and winner == ["winner", "none"], "it is no certificate of a draw")
    is_empty = position[1:3] == [f"{n}x{n}x{n}", "first-line"] and not "".join(position[3:-1]).strip("./")
    require(is_empty, "it is not of an empty cube")
    checker, is_held = Checker(n), False
    starts = [at for at, row in enumerate(rows) if row[0] in ("step", "against")]
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        if rows[start][0] == "step":
            checker.step(rows[start], rows[start + 1 : end])
        elif rows[start][2] == "pass":
            # Held even when the attacker begins, so either side can defend in this way.
            checker.cells_used(2 ** (n**3) - 1, 2 ** len(checker.lines) - 1, rows[start][2:])
            is_held = True
    require(is_held, "nothing holds the whole board")
    print(f"{position[1]} is a draw: {len(checker.lines)} lines, {len(checker.held)} steps")


if __name__ == "__main__":
    main(sys.argv[1])
