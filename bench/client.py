"""The load client: plain sockets on one selector. A library's work for each frame would be what we timed."""

import select
import selectors
import socket
import time
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Self

PATIENCE = 60
TEXT, BINARY, CLOSE, PING, PONG = 0x1, 0x2, 0x8, 0x9, 0xA
UPGRADE = (
    "GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: d2F5dGFibGUgYmVuY2ghIQ==\r\nSec-WebSocket-Version: 13\r\n{headers}\r\n"
)


class Broken(Exception):
    """A server did not do its part, so there is no figure to give."""


class Connection:
    def __init__(self, port: int) -> None:
        self.port = port
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.unread = b""

    def receive(self) -> None:
        if not (more := self.socket.recv(65536)):
            raise Broken("the server hung up")
        self.unread += more

    def head(self, status: bytes) -> bytes:
        while b"\r\n\r\n" not in self.unread:
            self.receive()
        head, _, self.unread = self.unread.partition(b"\r\n\r\n")
        if head.split()[1] != status:
            raise Broken((head + self.unread).decode(errors="replace"))
        return head.lower()


class Poster(Connection):
    """One kept-alive HTTP connection. Sending and reading the reply are apart, so that it never waits."""

    def request(self, path: str, body: bytes, headers: str = "") -> bytes:
        start = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\nContent-Length: {len(body)}\r\n"
        return f"{start}Content-Type: application/json\r\n{headers}\r\n".encode() + body

    def reply(self) -> bytes:
        length = int(self.head(b"200").partition(b"content-length:")[2].split()[0])
        while len(self.unread) < length:
            self.receive()
        body, self.unread = self.unread[:length], self.unread[length:]
        return body


def framed(message: bytes, opcode: int = TEXT) -> bytes:
    """A client must mask what it sends, and a mask of zeros changes nothing."""
    size = len(message)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    return bytes([0x80 | opcode]) + length + bytes(4) + message


class Line(Connection):
    """One websocket."""

    def __init__(self, port: int, path: str, headers: str = "") -> None:
        super().__init__(port)
        self.socket.sendall(UPGRADE.format(path=path, port=port, headers=headers).encode())
        self.head(b"101")
        self.last = b""

    def send(self, message: bytes, opcode: int = TEXT) -> None:
        self.socket.sendall(framed(message, opcode))

    def messages(self) -> list[bytes]:
        """Those that have arrived whole. Pings are answered: websocket's own, and socket.io's `2`."""
        found = []
        while len(data := self.unread) >= 2:
            start = 4 if data[1] == 126 else 10 if data[1] == 127 else 2
            end = start + (data[1] if start == 2 else int.from_bytes(data[2:start]))
            if len(data) < end:
                break
            opcode, message, self.unread = data[0] & 0xF, data[start:end], data[end:]
            if opcode == CLOSE:
                raise Broken("the server closed a socket")
            if opcode == PING:
                self.send(message, PONG)
            elif message == b"2":
                self.send(b"3")
            else:
                self.last = message
                found.append(message)
        return found

    def wait_for(self, mark: bytes) -> Self:
        deadline = time.monotonic() + PATIENCE
        while not any(mark in message for message in self.messages()):
            if time.monotonic() > deadline:
                raise Broken(f"{mark!r} never came")
            self.receive()
        return self


class Crowd:
    """Websockets that are read together."""

    def __init__(self, lines: Iterable[Line] = ()) -> None:
        self.lines: list[Line] = []
        self._polls: list[select.poll] = []
        self._random = Random(0)
        self._selector = selectors.DefaultSelector()
        for line in lines:
            self.add(line)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._selector.close()
        for line in self.lines:
            line.socket.close()

    def add(self, line: Line) -> None:
        # With a timeout, Python would poll before every read.
        line.socket.setblocking(False)
        self.lines.append(line)
        # Shuffled, since a server that is followed in the order of its writes must wake us for each one.
        self._polls.insert(self._random.randint(0, len(self._polls)), poll := select.poll())
        poll.register(line.socket, select.POLLIN)
        self._selector.register(line.socket, selectors.EVENT_READ, line)

    def read(self, seconds: float) -> Iterator[tuple[Line, bytes]]:
        for key, _ in self._selector.select(seconds):
            key.data.receive()
            for message in key.data.messages():
                yield key.data, message

    def wait_for(self, mark: bytes, lines: Iterable[Line]) -> None:
        """Until each of these has read the whole of a message with this in it."""
        waiting, deadline = set(lines), time.monotonic() + PATIENCE
        while waiting:
            for line, message in self.read(1):
                if mark in message:
                    waiting.discard(line)
            if time.monotonic() > deadline:
                raise Broken(f"{len(waiting)} watchers never got {mark!r}")

    def wait_until_arrived(self) -> None:
        """Until every line has something to read, without reading it."""
        for poll in self._polls:
            if not poll.poll(PATIENCE * 1000):
                raise Broken("a watcher got nothing")

    def has_arrived(self, mark: bytes) -> bool:
        """Whether what each line had to read was the whole of such a message. If not, this waits for it."""
        late = []
        for line in self.lines:
            line.receive()
            if not any(mark in message for message in line.messages()):
                late.append(line)
        self.wait_for(mark, late)
        return not late


def timed(work: Callable[[], object]) -> float:
    """In milliseconds."""
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000
