"""Makes docs/pictures from real play: the release binary, through the stock ssh client.

Needs tools/requirements.txt, the DejaVu fonts and `cargo build --release`.
"""

import re
import subprocess
import tempfile
from pathlib import Path

from PIL import Image
from terminal import Terminal

ROOT = Path(__file__).resolve().parent.parent
PICTURES = ROOT / "docs/pictures"
CONFIG = '[server]\npublic_host = "arcade.example.org"\npublic_port = 22\n'
DOWN = "\x1b[B"


class Film:
    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.frames: list[Image.Image] = []
        self.milliseconds: list[int] = []

    def shoot(self, milliseconds: int, still: str = "") -> None:
        self.frames.append(self.terminal.picture())
        self.milliseconds.append(milliseconds)
        if still:
            self.frames[-1].quantize(128).save(PICTURES / f"{still}.png", optimize=True)

    def save(self) -> None:
        first, *rest = (frame.quantize(128) for frame in self.frames)
        path = PICTURES / "play.gif"
        first.save(path, save_all=True, append_images=rest, duration=self.milliseconds, loop=0)


def find(terminal: Terminal, pattern: str) -> tuple[int, int]:
    for row, text in enumerate(terminal.screen.display):
        if match := re.search(pattern, text):
            return match.start(), row
    return 0, 0


def bingo(film: Film, ada: Terminal, grace: Terminal) -> None:
    for player in (ada, grace):
        player.press(f"1{DOWN}\r")
    ada.wait("9 of 75")
    grace.press("teyes down, everyone\r")
    while not ada.shows("Bingo! "):
        ada.read(1)
        grace.read(0)
        if ada.shows("1 to go") or ada.shows("Bingo! "):
            film.frames[1:], film.milliseconds[1:] = (
                film.frames[1:][-4:],
                film.milliseconds[1:][-4:],
            )
            film.shoot(700)
    ada.read(1.5)
    film.shoot(2000, "bingo")


def notakto(film: Film, ada: Terminal, grace: Terminal) -> None:
    ada.press(f"!2{DOWN}{DOWN}\r")
    ada.wait("Waiting for a friend")
    film.shoot(1800)
    grace.press("!j" + "".join(ada.screen.display).split(" join ")[1][:5] + "\r")
    for turn, square in enumerate(["a0", "b4", "a4", "c1", "a8", "b2"]):
        mover = (ada, grace)[turn % 2]
        mover.wait("Your turn")
        mover.press(square)
        for player in (ada, grace):
            player.wait(f"played {square.upper()}")
        film.shoot(600, "notakto")


def snake(film: Film, ada: Terminal) -> None:
    ada.press("!3\t\x1b[C\r")
    ada.wait("Arrow keys start")
    shots = []
    while not ada.shows("Score 9"):
        (x, y), (food_x, food_y) = find(ada, r":>|<:|/\\|\\/"), find(ada, r"\(\)")
        if (x, y) != (0, 0):
            across, down = ("d" if food_x > x else "a"), ("s" if food_y > y else "w")
            backwards = ada.shows("<:" if across == "d" else ":>")
            ada.press(down if x == food_x or backwards else across)
        ada.wait(lambda: find(ada, r":>|<:|/\\|\\/") != (x, y) or ada.shows("Ouch"))  # noqa: B023
        shots.append({row: dict(cells) for row, cells in ada.screen.buffer.items()})
    ada.press("p")
    # Painting is too slow to do between steps.
    for shot in shots[-40:]:
        for row, cells in shot.items():
            ada.screen.buffer[row].clear()
            ada.screen.buffer[row].update(cells)
        film.shoot(120, "snake" if shot is shots[-1] else "")
    ada.press(f"\x0c!3{DOWN * 4}\r")
    ada.wait("YOU")
    film.shoot(1500, "battle")


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        (home / "config").mkdir()
        (home / "config/arcade.toml").write_text(CONFIG)
        command = [f"{ROOT}/target/release/arcade", "--home", folder, "--listen", "127.0.0.1:0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                port = int(server.stdout.readline().rsplit(":", 1)[1])
                ada, grace = Terminal(port, home / "ada"), Terminal(port, home / "grace")
                for player in (ada, grace):
                    player.wait("call you")
                    player.press("\r")
                grace.press("tanyone for Bingo?\r")
                ada.wait("anyone for Bingo?")
                ada.wait("q quit")
                film = Film(ada)
                film.shoot(2500, "lobby")
                bingo(film, ada, grace)
                notakto(film, ada, grace)
                snake(film, ada)
                film.save()
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
