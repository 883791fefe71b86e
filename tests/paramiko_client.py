"""Runs a command in a terminal through paramiko, joined to this process's input and output."""

import os
import select
import sys

import paramiko


def connect(port: int, password: str) -> paramiko.SSHClient:
    client = paramiko.SSHClient()
    client.set_missing_host_key_policy(paramiko.AutoAddPolicy())
    client.connect("127.0.0.1", port, "ada", password, look_for_keys=False, allow_agent=False)
    return client


def main(port: int, command: str) -> int:
    # As the docs advise, each attempt has a connection of its own.
    try:
        connect(port, "not her password")
        sys.exit("a wrong password was accepted")
    except paramiko.AuthenticationException:
        client = connect(port, "open sesame")
    transport = client.get_transport()
    assert transport is not None
    channel = transport.open_session()
    channel.get_pty("xterm-256color", 80, 24)
    channel.exec_command(command)
    while True:
        if 0 in select.select([0, channel.fileno()], [], [])[0]:
            channel.sendall(os.read(0, 4096))
        elif output := channel.recv(4096):
            os.write(1, output)
        else:
            return channel.recv_exit_status()


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2]))
