"""Runs a command in a terminal through asyncssh, joined to this process's input and output."""

import asyncio
import os
import sys

import asyncssh


async def main(port: int, command: str) -> int:
    key = asyncssh.generate_private_key("ssh-ed25519")
    certificate = key.generate_user_certificate(key, "self-signed")
    async with asyncssh.connect(
        "127.0.0.1", port, username="ada", known_hosts=None, client_keys=[(key, certificate)]
    ) as connection:
        process = await connection.create_process(
            command, term_type="xterm-256color", term_size=(80, 24), encoding=None
        )
        asyncio.get_running_loop().add_reader(0, lambda: process.stdin.write(os.read(0, 4096)))
        while output := await process.stdout.read(4096):
            os.write(1, output)
        return 0 if (await process.wait()).exit_status == 0 else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main(int(sys.argv[1]), sys.argv[2])))
