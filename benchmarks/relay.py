"""The floor under a move: a bare trio relay, with no log, disk, signature or cipher.

`relay.py IP 0` is the hub, and prints its port. `relay.py IP PORT` connects to it. Each sends 250
bytes, about a signed move, for a line on stdin, and prints a line when the hub passes them on.
"""

import sys

import trio

from p2pcards.ui.lines.stdin import input_lines

MOVE = bytes(250)


async def main(ip: str, port: int) -> None:
    streams: list[trio.SocketStream] = []

    async def pass_on() -> None:
        for stream in streams:
            await stream.send_all(MOVE)
        print('{"event": "log"}', flush=True)

    async def listen(stream: trio.SocketStream) -> None:
        if not port:
            streams.append(stream)
        async for _ in stream:
            await pass_on()

    async with trio.open_nursery() as nursery:
        if port:
            hub = await trio.open_tcp_stream(ip, port)
            nursery.start_soon(listen, hub)
        else:
            listeners = await trio.open_tcp_listeners(0, host=ip)
            nursery.start_soon(trio.serve_listeners, listen, listeners)
        print(
            f'{{"event": "table", "port": {port or listeners[0].socket.getsockname()[1]}}}',
            flush=True,
        )
        async for _ in input_lines():
            await (hub.send_all(MOVE) if port else pass_on())


trio.run(main, sys.argv[1], int(sys.argv[2]))
