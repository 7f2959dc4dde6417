"""Writes every frame that this laptop's interface sees to a file, until it is killed."""

import socket
import sys
from pathlib import Path

EVERY_PROTOCOL = socket.htons(3)

with (
    socket.socket(socket.AF_PACKET, socket.SOCK_RAW, EVERY_PROTOCOL) as wire,
    Path(sys.argv[1]).open("wb", buffering=0) as capture,
):
    wire.bind(("wlan0", 0))
    print("listening", flush=True)
    while True:
        capture.write(wire.recv(1 << 16))
