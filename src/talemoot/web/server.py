"""Listening, until told to stop."""

import asyncio
import logging
import secrets
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import ExitStack, suppress

import uvicorn
from uvicorn.server import HANDLED_SIGNALS

from talemoot.refusal import Refusal
from talemoot.server.backend import open_backend
from talemoot.server.keys import new_token
from talemoot.server.logs import log
from talemoot.web.addresses import is_local
from talemoot.web.app import create_app
from talemoot.web.collecting import calm_the_collector
from talemoot.web.config import Config
from talemoot.web.courtesy import Courteous
from talemoot.web.greeting import announce, greeting, own_url
from talemoot.web.tunnels import Tunnel, installed_programs


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        where = f"{host} port {port}"
        raise Refusal(
            "cannot_listen", f"Cannot listen on {where} ({error.strerror}): give another --host or --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Closing a connection waits for what is unsent, which for a peer that has stopped reading is for ever.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 60_000)
    return listener


def _allow_sockets(most: int) -> None:
    """Systems start a process with room for as few as 256 open files. Each page needs its socket and a request."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * most + 100 if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def uvicorn_options(config: Config) -> uvicorn.Config:
    return uvicorn.Config(
        "",
        # Personal links and invites are paths, so paths stay out of the log.
        access_log=False,
        log_config=None,
        ws="websockets-sansio",
        # Compression doubles the memory of each listener.
        ws_per_message_deflate=False,
        ws_max_size=4096,
        forwarded_allow_ips=config.proxies,
        # Longer than proxies keep an idle connection, so that none is closed just as a command is sent on it.
        timeout_keep_alive=130,
        timeout_graceful_shutdown=3,
        server_header=False,
    )


def serve(config: Config, *, open_browser: bool) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    # Only our own, since what libraries tell at lower levels includes paths.
    log.setLevel(config.log_level)
    _allow_sockets(config.most_sockets)
    options = uvicorn_options(config)
    programs = installed_programs() if config.share else []
    keyless = config.share and not config.start_key
    if keyless:
        config = config.model_copy(update={"start_key": "-".join(secrets.token_hex(2) for _ in range(4))})

    async def run() -> None:
        async with open_backend(config.db) as backend:
            with ExitStack() as stack:
                listeners = [stack.enter_context(_listen(config.host, config.port))]
                port, tunnel, operator_key = listeners[0].getsockname()[1], None, new_token()
                if programs:
                    # A listener of its own, so that whatever comes through the tunnel is known to have.
                    listeners.append(stack.enter_context(_listen("127.0.0.1", 0)))
                    tunnel = Tunnel(programs, listeners[1].getsockname()[1], announce)
                lines, link = greeting(config, port), f"{own_url(config, port)}/operator/{operator_key}"
                await backend.try_writing()
                if backend.read_only:
                    log.error(
                        "The database is read-only: groups can be read, but not played, until it is made writable."
                    )
                if not backend.store.shared:
                    lines.append(f"Your groups are kept in {config.db}")
                # A service's output is a log, which is no place for a link that opens seats.
                if is_local(config.host) and sys.stdout.isatty():
                    lines.append(f"If you have lost a host's seat, open this on this machine: {link}")
                if keyless:
                    lines.append(f"Starting a group from another device needs this key: {config.start_key}")
                print("\n".join(lines), flush=True)
                if open_browser:
                    first = link if is_local(config.host) else own_url(config, port)
                    threading.Thread(target=webbrowser.open, args=[first], daemon=True).start()
                options.app = create_app(backend, config, tunnel, operator_key)
                calm_the_collector()
                asyncio.get_running_loop().set_default_executor(Courteous())
                server = uvicorn.Server(options)
                # Once it has stopped, uvicorn raises the signal again, which must not cut the closing of the store short.
                for stopping in HANDLED_SIGNALS:
                    signal.signal(stopping, server.handle_exit)
                if tunnel:
                    stack.enter_context(tunnel.running())
                await server.serve(listeners)

    with asyncio.Runner(loop_factory=options.get_loop_factory()) as runner:
        runner.run(run())
