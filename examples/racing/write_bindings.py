"""Writes the catalogue for one build of the game: write_bindings.py NM OBJDUMP GAME OUT.

Offsets and bytes change with every build, so a modder finds them again for each release. Here the
symbol table does that work.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

# Each function with its level. Game_PrizeMoney shows that a guess does not ship.
FUNCTIONS = {
    "Game_AddActivity": "L3",
    "Game_LoadSession": "L3",
    "Game_TeamLogo": "L2",
    "Game_FuelLoad": "L2",
    "Game_PrizeMoney": "L0",
}
FIRST_SLOT = 16  # a virtual table begins with an offset and its type's description
EXPECTED_BYTES = 8


class Game:
    def __init__(self, nm: str, objdump: str, path: str) -> None:
        self.command = [objdump, path]
        headers = self.dump("-p")
        base = re.search(r"(?:ImageBase\s+|LOAD off\s+\S+ vaddr 0x)([0-9a-f]+)", headers)
        if not base:
            sys.exit(f"{path}: neither a PE nor an ELF file")
        self.base = int(base[1], 16)
        table = subprocess.check_output([nm, path], text=True)
        rows = [line.split() for line in table.splitlines()]
        self.symbols = {row[2]: int(row[0], 16) for row in rows if len(row) == 3}

    def dump(self, *options: str) -> str:
        return subprocess.check_output([*self.command, *options], text=True)

    def offset(self, symbol: str, extra: int = 0) -> str:
        return hex(self.symbols[symbol] - self.base + extra)

    def first_bytes(self, symbol: str) -> str:
        start = self.symbols[symbol]
        text = self.dump(
            "-s", f"--start-address={start}", f"--stop-address={start + EXPECTED_BYTES}")
        return bytes.fromhex(re.findall(r"^ [0-9a-f]+ (\w{8} \w{8})", text, re.M)[0]).hex(" ")


def main() -> None:
    nm, objdump, path, out = sys.argv[1:]
    game = Game(nm, objdump, path)
    bindings: list[dict[str, object]] = [
        {"name": name, "offset": game.offset(name), "expect": game.first_bytes(name),
         "level": level}
        for name, level in FUNCTIONS.items()
    ]
    bindings.append({
        "name": "Season::process", "offset": game.offset("_ZTV6Season", FIRST_SLOT), "slot": True,
        "expect": game.first_bytes("_ZN6Season7processEi"), "level": "L2"})
    Path(out).write_text(json.dumps({"version": 1, "bindings": bindings}, indent=2) + "\n")


if __name__ == "__main__":
    main()
