"""Drives the stock ssh client in a terminal emulator, and paints its screen."""

from __future__ import annotations

import fcntl
import functools
import os
import pty
import select
import struct
import subprocess
import termios
import time
from collections.abc import Callable
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

CELL_WIDTH, CELL_HEIGHT, MARGIN = 10, 20, 10
DARK, LIGHT = ("#d8dce4", "#14161c"), ("#20242c", "#ffffff")
# Fonts leave gaps around these, so they are painted. Each digit is a quarter of the cell: top left,
# top right, bottom left, bottom right.
BLOCKS = {"█": "0123", "▀": "01", "▄": "23", "▌": "02", "▐": "13", "▘": "0", "▝": "1"}
BLOCKS |= {"▖": "2", "▗": "3", "▙": "023", "▟": "123", "▛": "012", "▜": "013"}
BLOCKS |= {"▚": "03", "▞": "12"}
# How many eighths of the cell each fills, from the bottom.
BARS = {"▂": 2, "▆": 6}


@functools.cache
def font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' if bold else ''}.ttf", 17)


class Terminal:
    """One player, with a key of their own, on a server at this machine's loopback address."""

    def __init__(
        self, port: int, key: Path, command: str = "", size: tuple[int, int] = (80, 24)
    ) -> None:
        if not key.exists():
            subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", key], check=True)
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.near, far = pty.openpty()
        fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        options = ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "LogLevel=error"]
        options += ["IdentitiesOnly=yes", "SetEnv=COLORTERM=truecolor"]
        ssh = ["ssh", "-tF", "none", "-p", str(port), "-i", str(key), f"-l{key.name}"]
        self.process = subprocess.Popen(
            [*ssh, *(f"-o{option}" for option in options), "127.0.0.1", command],
            stdin=far,
            stdout=far,
            stderr=far,
            env={**os.environ, "TERM": "xterm-256color"},
        )
        os.close(far)

    def read(self, seconds: float = 0.15) -> None:
        end = time.monotonic() + seconds
        while select.select([self.near], [], [], max(0, end - time.monotonic()))[0]:
            self.stream.feed(os.read(self.near, 1 << 16))

    def press(self, keys: str) -> None:
        os.write(self.near, keys.encode())

    def shows(self, text: str) -> bool:
        return any(text in row for row in self.screen.display)

    def wait(self, until: str | Callable[[], bool], seconds: float = 20) -> None:
        end = time.monotonic() + seconds
        while not (self.shows(until) if isinstance(until, str) else until()):
            if time.monotonic() > end:
                raise TimeoutError("\n".join([f"never saw {until!r} on:", *self.screen.display]))
            self.read(0.02)
        self.read(0.02)

    def picture(self, colours: tuple[str, str] = DARK) -> Image.Image:
        width, height = self.screen.columns * CELL_WIDTH, self.screen.lines * CELL_HEIGHT
        image = Image.new("RGB", (width + 2 * MARGIN, height + 2 * MARGIN), colours[1])
        draw = ImageDraw.Draw(image)
        for row in range(self.screen.lines):
            for column in range(self.screen.columns):
                cell = self.screen.buffer[row][column]
                ink = colours[0] if cell.fg == "default" else f"#{cell.fg}"
                ground = colours[1] if cell.bg == "default" else f"#{cell.bg}"
                if cell.reverse:
                    ink, ground = ground, ink
                x, y = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
                draw.rectangle((x, y, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1), ground)
                if cell.data in BLOCKS:
                    across, down = CELL_WIDTH // 2, CELL_HEIGHT // 2
                    for quarter in map(int, BLOCKS[cell.data]):
                        left, top = x + quarter % 2 * across, y + quarter // 2 * down
                        draw.rectangle((left, top, left + across - 1, top + down - 1), ink)
                elif cell.data in BARS:
                    top = y + CELL_HEIGHT - CELL_HEIGHT * BARS[cell.data] // 8
                    draw.rectangle((x, top, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1), ink)
                elif cell.data.strip():
                    draw.text((x, y), cell.data, ink, font(cell.bold))
        return image
