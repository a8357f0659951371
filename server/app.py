"""The server: its parts put together, from its start to its stop."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from http import HTTPStatus

from attrs import frozen
from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from rules.errors import MarechalError
from server import tokens
from server.catalogue import Catalogue
from server.computers.roster import Roster
from server.computers.staff import Staff
from server.computers.workers import Workers
from server.dispatch import converse
from server.guards import Clients, client_address, origin_allowed
from server.lobby import Lobby, secret_seed
from server.logs import log, start_logging
from server.metrics import Metrics
from server.outbox import Outbox
from server.pages import Pages, refusal
from server.session import Services, Session
from server.settings import Settings
from server.store.sqlite import SqliteStore

_FAREWELL_SECONDS = 1.0
_PAGE_SECONDS = 30.0
"""A page is sent in place of a handshake, so this is also how long a slow reader has for it."""
_UNANSWERED_MILLISECONDS = 120_000


@frozen
class Running:
    services: Services
    address: str


@asynccontextmanager
async def running(
    settings: Settings, seeds: Callable[[], str] = secret_seed
) -> AsyncIterator[Running]:
    async with AsyncExitStack() as parts:
        metrics, roster = Metrics(), Roster(settings.commanders)
        store = SqliteStore(settings.data, metrics)
        parts.push_async_callback(store.close)
        workers, catalogue = Workers(settings.workers), Catalogue(settings.scenarios)
        parts.callback(catalogue.close)
        parts.push_async_callback(workers.close)
        staff = Staff(settings, workers, roster, metrics)
        lobby = Lobby(settings, store, metrics, staff, seeds)
        parts.push_async_callback(lobby.keep_time)
        parts.push_async_callback(lobby.close)
        parts.push_async_callback(staff.close)
        services = Services(
            settings=settings,
            store=store,
            metrics=metrics,
            lobby=lobby,
            catalogue=catalogue,
            roster=roster,
            staff=staff,
            workers=workers,
        )
        door = _Door(services)
        await door.open()
        parts.push_async_callback(door.close)
        await store.note_address(settings.public_url or door.address)
        await lobby.open()
        yield Running(services, door.address)


class _Door:
    """Where connections come in."""

    def __init__(self, services: Services) -> None:
        self._services, self._settings = services, services.settings
        self._clients = Clients(services.settings)
        self._pages = Pages(services.catalogue, services.metrics)
        self._server: Server
        self.address = ""
        services.metrics.connections.set_function(lambda: self._clients.connections)
        services.metrics.tasks.set_function(lambda: len(asyncio.all_tasks()))

    async def open(self) -> None:
        settings = self._settings
        try:
            self._server = await serve(
                self._converse,
                settings.host,
                settings.port,
                process_request=self._screen,
                server_header=None,
                compression=None,
                max_size=settings.frame_bytes,
                max_queue=4,
                ping_interval=settings.ping_seconds,
                # A script that is thinking answers no ping. The kernel drops a peer that is gone.
                ping_timeout=None,
                open_timeout=_PAGE_SECONDS,
                close_timeout=_PAGE_SECONDS,
                backlog=1024,
            )
        except (OSError, UnicodeError) as error:
            place = f"{settings.host} port {settings.port}"
            raise MarechalError(f"cannot listen on {place}: {error}") from None
        port = next(iter(self._server.sockets)).getsockname()[1]
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        self.address = f"http://{host}:{port}/"

    async def close(self) -> None:
        server = self._server
        server.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(server.wait_closed(), _FAREWELL_SECONDS)
        for connection in list(server.all_connections):
            connection.transport.abort()
        for task in list(server.handler_tasks):
            task.cancel()
        await asyncio.gather(*server.handler_tasks, return_exceptions=True)

    def _client(self, connection: ServerConnection, request: Request) -> str:
        peer = (connection.remote_address or ("",))[0]
        return client_address(peer, request.headers.get_all("X-Forwarded-For"), self._settings)

    async def _screen(self, connection: ServerConnection, request: Request) -> Response | None:
        if request.path.partition("?")[0] != "/ws":
            return await self._pages.answer(request)
        origin = next(iter(request.headers.get_all("Origin")), None)
        if not origin_allowed(origin, _host(request), self._settings):
            log("origin_refused", origin=origin)
            return refusal(HTTPStatus.FORBIDDEN, "this origin is not allowed; see `public_url`")
        if cause := self._clients.refusal(self._client(connection, request)):
            return refusal(HTTPStatus.TOO_MANY_REQUESTS, cause)
        return None

    async def _converse(self, connection: ServerConnection) -> None:
        request, settings, clients = connection.request, self._settings, self._clients
        assert request is not None
        client = self._client(connection, request)
        # Several handshakes at once can all pass the first count.
        if cause := clients.refusal(client):
            return await connection.close(CloseCode.TRY_AGAIN_LATER, cause)
        _drop_when_unanswered(connection)
        session = Session(
            services=self._services,
            outbox=Outbox(connection, settings.outbox_bytes, self._services.metrics.dropped.inc),
            allowance=clients.allowance(client),
            client=tokens.digest(client).hex()[:16],
            address=settings.public_url or f"http://{_host(request)}/",
        )
        clients.connections += 1
        session.allowance.connections += 1
        try:
            await converse(connection, session)
        finally:
            clients.connections -= 1
            session.allowance.connections -= 1


def _host(request: Request) -> str:
    return next(iter(request.headers.get_all("Host")), "")


def _drop_when_unanswered(connection: ServerConnection) -> None:
    link = connection.transport.get_extra_info("socket")
    if link is not None and hasattr(socket, "TCP_USER_TIMEOUT"):
        with suppress(OSError):
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNANSWERED_MILLISECONDS)


def serve_until_stopped(
    settings: Settings,
    on_start: Callable[[Running], Awaitable[None]] | None = None,
    seeds: Callable[[], str] = secret_seed,
) -> None:
    """Run a server as this process's whole work, until SIGTERM or Ctrl-C."""
    start_logging(settings.log_level)
    _tune_process()
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(_serve(settings, on_start, seeds))


async def _serve(
    settings: Settings,
    on_start: Callable[[Running], Awaitable[None]] | None,
    seeds: Callable[[], str],
) -> None:
    stop = asyncio.Event()
    with suppress(NotImplementedError):
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with running(settings, seeds) as server:
        print(f"listening on {server.address}", flush=True)
        log("started", address=server.address, data=settings.data)
        if on_start:
            await on_start(server)
        await stop.wait()
    log("stopped")


def _new_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


def _tune_process() -> None:
    # The store's thread must win the interpreter's lock back from a busy loop, for each commit.
    sys.setswitchinterval(0.001)
    # Orders make much garbage and almost no cycles, and a full collection stops every match.
    gc.set_threshold(1000, 1, 20_000)
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
