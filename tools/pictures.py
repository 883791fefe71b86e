"""Makes docs/pictures from real play: the release binary, through the stock ssh client.

Needs tools/requirements.txt, the DejaVu fonts, Chromium, `npm ci` and `cargo build --release`.
"""

import re
import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from terminal import Terminal

ROOT = Path(__file__).resolve().parent.parent
PICTURES = ROOT / "docs/pictures"
CONFIG = '[server]\npublic_host = "arcade.example.org"\npublic_port = 22\n'
DOWN = "\x1b[B"
SNAKE_HEAD = ":>|<:|••"
WALLS = [(14, 18), (14, 11), (34, 11), (34, 18), (14, 18)]
ROOF = [(14, 11), (24, 6), (34, 11)]
DOOR = [(22, 18), (22, 14), (26, 14), (26, 18)]
CHIMNEY = [(29, 8), (29, 6), (31, 6), (31, 9)]


class Film:
    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.frames: list[Image.Image] = []
        self.milliseconds: list[int] = []

    def shoot(self, milliseconds: int, still: str = "") -> None:
        self.frames.append(self.terminal.picture())
        self.milliseconds.append(milliseconds)
        if still:
            save(self.frames[-1], still)

    def add(self, still: str) -> None:
        self.frames.append(Image.open(PICTURES / f"{still}.png").convert("RGB"))
        self.milliseconds.append(2500)

    def save(self) -> None:
        first, *rest = (frame.quantize(128) for frame in self.frames)
        path = PICTURES / "play.gif"
        first.save(path, save_all=True, append_images=rest, duration=self.milliseconds, loop=0)


def save(picture: Image.Image, name: str) -> None:
    picture.quantize(128).save(PICTURES / f"{name}.png", optimize=True)


def find(terminal: Terminal, pattern: str) -> tuple[int, int]:
    for row, text in enumerate(terminal.screen.display):
        if match := re.search(pattern, text):
            return match.start(), row
    return 0, 0


def room_code(terminal: Terminal) -> str:
    terminal.wait(" join ")
    return "".join(terminal.screen.display).split(" join ")[1][:5]


def to_lobby(terminal: Terminal) -> None:
    terminal.press("!")
    terminal.wait("Game night")


def bingo(film: Film, ada: Terminal, grace: Terminal) -> None:
    for player in (ada, grace):
        player.press(f"1{DOWN}\r")
    ada.wait("9 of 75")
    grace.press("teyes down, everyone\r")
    ada.wait(lambda: find(ada, r">\s*\d+\s*<") != (0, 0) or ada.shows("Bingo! "), 90)
    film.shoot(700, "bingo")
    while not ada.shows("Bingo! "):
        ada.read(1)
        grace.read(0)
        del film.frames[1:-4], film.milliseconds[1:-4]
        film.shoot(700)
    ada.read(1.5)
    film.shoot(2000)


def notakto(film: Film, ada: Terminal, grace: Terminal) -> None:
    for player in (ada, grace):
        to_lobby(player)
    ada.press(f"2{DOWN * 2}\r")
    code = room_code(ada)
    film.shoot(1800)
    grace.press(f"j{code}\r")
    for player in (ada, grace):
        player.wait("How to play")
        player.press("\r")
    for turn, square in enumerate(["a0", "b4", "a4", "c1", "a8", "b2"]):
        mover = (ada, grace)[turn % 2]
        mover.wait("Your turn")
        mover.press(square)
        for player in (ada, grace):
            player.wait(f"played {square.upper()}")
        film.shoot(600, "notakto")


def steer_to_food(terminal: Terminal) -> None:
    """Makes one step."""
    (x, y), (food_x, food_y) = find(terminal, SNAKE_HEAD), find(terminal, "●'")
    if (x, y) != (0, 0):
        across, down = ("d" if food_x > x else "a"), ("s" if food_y > y else "w")
        backwards = terminal.shows("<:" if across == "d" else ":>")
        terminal.press(down if x == food_x or backwards else across)
    terminal.wait(lambda: find(terminal, SNAKE_HEAD) != (x, y) or terminal.shows("Ouch"))


def snake(film: Film, ada: Terminal) -> None:
    to_lobby(ada)
    ada.press("3\t\x1b[C\r")
    ada.wait("Score 0")
    shots = []
    while not ada.shows("Score 9"):
        steer_to_food(ada)
        shots.append({row: dict(cells) for row, cells in ada.screen.buffer.items()})
    ada.press("p")
    # Painting is too slow to do between steps.
    for shot in shots[-40:]:
        for row, cells in shot.items():
            ada.screen.buffer[row].clear()
            ada.screen.buffer[row].update(cells)
        film.shoot(120, "snake" if shot is shots[-1] else "")


def battle(film: Film, ada: Terminal) -> None:
    ada.press("\x0c")
    to_lobby(ada)
    ada.press(f"3{DOWN * 4}\r")
    ada.wait("YOU")
    ada.wait(lambda: not ada.shows("YOU"))
    for key in "sdw":
        ada.read(0.3)
        ada.press(key)
    film.shoot(1500, "battle")


def four_in_a_row(film: Film, ada: Terminal) -> None:
    ada.press("!y")
    ada.wait("Game night")
    ada.press("4\r")
    for column in "4435":
        ada.wait("Your turn")
        ada.press(column)
        ada.wait("You played")
        ada.wait("Your turn")
        ada.read(0.4)
        film.shoot(600, "four-in-a-row")


def liars_dice(film: Film, ada: Terminal) -> None:
    to_lobby(ada)
    ada.press("5\x1b[C\r")
    ada.wait("Your turn")
    ada.press("3\x1b[A\r")
    ada.wait("bot-pip's turn")
    ada.wait(lambda: ada.shows("Your turn") or ada.shows("a lie"))
    film.shoot(1500, "liars-dice")
    ada.press("l")
    ada.wait("a die.")
    film.shoot(2000)


def begin(players: list[Terminal]) -> None:
    """The host starts the next game, and everyone who is briefed on it is ready."""
    players[0].press("\r")
    for player in players:
        player.read(0.5)
        if player.shows("How to play"):
            player.press("\r")


def party(port: int, home: Path, game: str) -> list[Terminal]:
    """Four players in a match of a party game that has just begun."""
    players = [Terminal(port, home / "ada", f"play {game} --friend")]
    code = room_code(players[0])
    for name in ["grace", "alan", "edsger"]:
        players.append(Terminal(port, home / name, f"join {code}"))
        players[-1].wait(lambda: players[-1].shows("call you") or players[-1].shows("Here: "))
        if players[-1].shows("call you"):
            players[-1].press("\r")
    players[0].wait("Here: 4")
    begin(players)
    return players


def drag(terminal: Terminal, cells: list[tuple[int, int]]) -> None:
    terminal.press("\x1b[<0;{};{}M".format(*cells[0]))
    for cell in cells[1:]:
        terminal.press("\x1b[<32;{};{}M".format(*cell))
    terminal.press("\x1b[<0;{};{}m".format(*cells[-1]))


def first_to_show(players: list[Terminal], text: str) -> Terminal:
    for _ in range(40):
        for player in players:
            player.read()
            if player.shows(text):
                return player
    raise TimeoutError(text)


def tall_tales(port: int, home: Path) -> None:
    players = party(port, home, "tall-tales")
    answers = ["A goat that has seen things", "The last biscuit, left out of politeness"]
    answers += ["A knot used only by bakers", "Fear of damp socks"]
    for player, answer in zip(players, answers, strict=True):
        player.wait("Round 1")
        player.press(f"{answer}\r")
    for player in players:
        player.wait("Fear of damp socks".lower()[1:])
        player.press("12")
    players[0].read(9)
    save(players[0].picture(), "tall-tales")


def doodle(port: int, home: Path) -> None:
    players = party(port, home, "doodle")
    for player in players:
        player.read(1)
    drawer = next(player for player in players if not player.shows("is choosing"))
    drawer.press("1")
    drawer.read(1)
    for stroke in (WALLS, ROOF, DOOR):
        drag(drawer, stroke)
    guessers = [player for player in players if player is not drawer]
    for guesser, guess in zip(guessers, ["envelope", "shed"], strict=False):
        guesser.press(f"{guess}\r")
    guessers[2].wait("shed")
    save(guessers[2].picture(), "doodle")


def telephone(port: int, home: Path) -> None:
    """Every chain goes the same way, so it does not matter which is revealed first."""
    players = party(port, home, "telephone")
    pairs = [("home sweet home", [WALLS, ROOF, DOOR, CHIMNEY]), ("a garden shed", [WALLS, DOOR])]
    for done, (phrase, strokes) in enumerate(pairs):
        for player in players:
            player.wait(f"Turn {2 * done + 1} of 4")
            player.press(f"{phrase}\r")
        for player in players:
            player.wait(f"Turn {2 * done + 2} of 4")
            for stroke in strokes:
                drag(player, stroke)
            player.press("d")
    players[0].wait("favourite", 30)
    save(players[0].picture(), "telephone")


def impostor(port: int, home: Path) -> None:
    players = party(port, home, "impostor")
    for stroke in (WALLS, ROOF, DOOR, CHIMNEY):
        drawer = first_to_show(players, "Your turn")
        drag(drawer, stroke)
        drawer.read(0.5)
    save(first_to_show(players, "You are the impostor").picture(), "impostor")


def clues(port: int, home: Path) -> None:
    players = party(port, home, "clues")
    giver = first_to_show(players, "Give a clue")
    giver.press("journeys 2\r")
    giver.wait("may turn")
    save(giver.picture(), "clues")


def game_night(port: int, home: Path) -> None:
    host = Terminal(port, home / "ada", "game-night")
    code = room_code(host)
    guests = []
    for name in ["grace", "alan", "edsger", "barbara", "ken"]:
        guests.append(Terminal(port, home / name, f"join {code}"))
        guests[-1].wait(lambda: guests[-1].shows("call you") or guests[-1].shows("Here: "))
        if guests[-1].shows("call you"):
            guests[-1].press("\r")
    host.wait("Here: 6")
    guests[1].press("tready when you are\r")
    host.wait("ready when you are")
    host.read(4)
    save(host.picture(), "game-night")


def end_of_evening(port: int, home: Path) -> None:
    """Four quick rounds of Bingo, the finale's last picture, and the table that they leave."""
    players = party(port, home, "bingo --pace 0.05")
    host = players[0]
    for _ in range(3):
        host.wait("play again")
        host.press("\r")
        host.wait(lambda: not host.shows("play again"))
    host.wait("play again")
    host.press("m")
    host.wait("Finish the evening")
    while not host.shows("► Finish the evening"):
        host.press("\x1b[B")
        host.read()
    host.press("\r\r")
    host.wait("Same again", 60)
    host.read(3)
    host.wait(lambda: not host.shows("Achievement"))
    save(host.picture(), "finale")
    host.press("!l")
    host.wait("Who holds each game")
    save(host.picture(), "table")


def beside_a_phone(port: int, web: str, home: Path) -> None:
    ada = Terminal(port, home / "ada", "play bingo --friend --pace 1")
    command = ["node", f"{ROOT}/tools/phone.js", f"{web}/j/{room_code(ada)}", "nina"]
    with subprocess.Popen([*command, home / "phone.png"], stdin=subprocess.PIPE) as phone:
        ada.wait("Here: 2")
        ada.press("\r")
        ada.wait("19 of 75", 60)
        phone.communicate(b"\n")
    terminal = ada.picture()
    screen = Image.open(home / "phone.png").resize((315, 560), Image.Resampling.LANCZOS)
    both = Image.new("RGB", (terminal.width + 400, 620), "#2c303a")
    both.paste(terminal, (20, (both.height - terminal.height) // 2))
    left = terminal.width + 55
    ImageDraw.Draw(both).rounded_rectangle((left - 10, 10, left + 325, 610), 24, "black")
    both.paste(screen, (left, 30))
    save(both, "phone")


def puzzles(port: int, home: Path) -> None:
    """The start of each puzzle."""
    openings = {
        "five-letters": "crane\rmoist\rbulky\r",
        "2048": "asdsasds" * 14,
        "mines --level medium": "",
        "sudoku": "",
    }
    for game, keys in openings.items():
        ada = Terminal(port, home / "ada", f"play {game}")
        ada.read(1)
        for key in keys:
            ada.press(key)
            ada.read(0.03)
        ada.read(4)
        save(ada.picture(), game.split()[0])
        ada.process.terminate()


def large_lobby(port: int, home: Path) -> None:
    grace = Terminal(port, home / "grace", "play 2048")
    grace.wait("Score")
    while not grace.shows("You scored"):
        grace.press("asdw")
        grace.read(0.05)
    joan = Terminal(port, home / "joan", size=(160, 48))
    joan.wait("call you")
    joan.press("\r")
    joan.wait("Game night")
    joan.wait(lambda: not joan.shows("Welcome"))
    joan.read(5)
    save(joan.picture(), "arcade")


def play(port: int, home: Path) -> Film:
    ada, grace = Terminal(port, home / "ada"), Terminal(port, home / "grace")
    for player in (ada, grace):
        player.wait("call you")
        player.press("\r")
        player.wait("Game night")
    grace.press("tanyone for Bingo?\r")
    ada.wait("anyone for Bingo?")
    ada.wait("2 online")
    ada.wait(lambda: not ada.shows("guest-") and not ada.shows("Welcome"))
    film = Film(ada)
    film.shoot(2500, "lobby")
    bingo(film, ada, grace)
    notakto(film, ada, grace)
    snake(film, ada)
    battle(film, ada)
    four_in_a_row(film, ada)
    liars_dice(film, ada)
    return film


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        (home / "config").mkdir()
        (home / "config/arcade.toml").write_text(CONFIG)
        addresses = ["--listen", "127.0.0.1:0", "--web", "127.0.0.1:0"]
        command = [f"{ROOT}/target/release/arcade", "--home", folder, *addresses]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                port = int(server.stdout.readline().rsplit(":", 1)[1])
                web = server.stdout.readline().split()[1]
                film = play(port, home)
                beside_a_phone(port, web, home)
                tall_tales(port, home)
                doodle(port, home)
                telephone(port, home)
                impostor(port, home)
                clues(port, home)
                game_night(port, home)
                end_of_evening(port, home)
                large_lobby(port, home)
                puzzles(port, home)
                for still in ("five-letters", "mines", "telephone", "impostor", "clues", "finale"):
                    film.add(still)
                film.save()
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
