"""Many connections from one thread. They are kept bare, because they share the cores with the server."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from .server import HOST, PATIENCE


def head(path: str, length: int | None, kind: str = "application/json") -> bytes:
    """Of a POST of `length` bytes, or else of a GET."""
    start = f"GET {path} HTTP/1.1" if length is None else f"POST {path} HTTP/1.1\r\nContent-Length: {length}"
    return f"{start}\r\nHost: {HOST}\r\nAccept-Encoding: gzip, br\r\nContent-Type: {kind}\r\n\r\n".encode()


@dataclass
class Connection:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    async def ask(
        self, path: str, body: bytes | None = None, kind: str = "application/json"
    ) -> tuple[int, bytes]:
        self.writer.write(head(path, None if body is None else len(body), kind) + (body or b""))
        headers = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        length = int(headers.partition(b"content-length:")[2].partition(b"\r")[0])
        return int(headers[9:12]), await self.reader.readexactly(length)

    async def expect(self, path: str, body: bytes | None = None, kind: str = "application/json") -> bytes:
        status, content = await self.ask(path, body, kind)
        if status >= 300:
            raise RuntimeError(f"{path} answered {status}: {content[:300]!r}")
        return content


@asynccontextmanager
async def connected(port: int) -> AsyncIterator[Connection]:
    async with asyncio.timeout(PATIENCE):
        reader, writer = await asyncio.open_connection(HOST, port)
        try:
            yield Connection(reader, writer)
        finally:
            writer.close()


async def throughput(port: int, paths: list[str], body: bytes, seconds: float) -> float:
    """Replies a second, with one connection for each path, each asking as fast as it is answered."""
    start = time.perf_counter()

    async def hammer(path: str) -> int:
        count = 0
        async with connected(port) as connection:
            while time.perf_counter() < start + seconds:
                await connection.expect(path, body)
                count += 1
        return count

    return sum(await asyncio.gather(*map(hammer, paths))) / (time.perf_counter() - start)
