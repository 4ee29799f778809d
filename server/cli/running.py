"""Checking, starting and reloading a game."""

import errno
import os
import signal
import socket
import subprocess
from collections.abc import Iterable
from dataclasses import replace

from server import configuration, health, own_code, presence
from server.cli import amp, environment, logs, status, stopping, trial
from server.cli.supervisor import START_SECONDS, STOP_SECONDS
from server.home import Home, Launch, Ports
from world.core.config import Config
from world.core.errors import Refused
from world.rulesets.house import check_house


def check(home: Home) -> None:
    config = configuration.checked(home)
    home.database_url()
    found = trial.findings(home, config, thorough=True)
    _warn(found.warnings)
    if mistakes := [*(found.mistakes or check_house(home.path, config.extra_rulesets)), *found.flaws]:
        raise Refused("\n".join(dict.fromkeys(mistakes)))
    own = "tables or code" if config.features or config.extra_rulesets else "tables"
    print(f"No mistakes in {home.config_file} or in the game's {own}.")


def prepare(home: Home) -> None:
    """All that `start` does short of starting."""
    if not presence.is_running(home):
        home.remember(replace(home.launch(), public=os.environ.get("SKIRMUSH_PUBLIC") == "1"))
    _adopt(home)
    _prepare_database(home)


def start(home: Home, port: int | None, public: bool, foreground: bool) -> None:
    if presence.holder(home, "supervisor") or presence.is_ready(home):
        _already_running(home, port, public, foreground)
        return
    if presence.is_running(home):
        stopping.stop(home)
    config = _adopt(home)
    launch = replace(home.launch(), port=port or home.launch().port, public=public)
    _check_ports(Ports(launch.port), config, public)
    home.remember(launch)
    os.environ["SKIRMUSH_PUBLIC"] = str(int(public))
    _prepare_database(home)
    own_code.keep(home)
    os.environ.pop("SKIRMUSH_OWNER_PASSWORD", None)
    print("Starting...")
    command = environment.python("server.cli.supervisor")
    if foreground:
        os.execv(command[0], [*command, "--foreground"])
    _detach(home, command)
    print(status.addresses(home))


def reload(home: Home) -> None:
    if not presence.holder(home, "supervisor"):
        raise Refused(f"This game has no supervisor: use `evennia reload`, or {home.command('stop')} and start.")
    try:
        if health.cannot_save(verdict := amp.verdict(home)):
            raise Refused(f"The game could not start again, because {verdict}. Mend that first.")
        _adopt(home)
    except Refused as refusal:
        raise Refused(f"{refusal}\nNothing was reloaded, and the game runs on as it was.") from None
    home.database_url()
    environment.set_up_django()
    from server.cli import database_setup

    if database_setup.needs_migrating():
        raise Refused(f"This code upgrades the database: run {home.command('stop')}, then start the game again.")
    own_code.keep(home)
    print("Reloading...")
    _replace_server(home)
    print("The game has reloaded.")


def _already_running(home: Home, port: int | None, public: bool, foreground: bool) -> None:
    launch = home.launch()
    if foreground or port not in (None, launch.port) or (public and not launch.public):
        raise Refused(
            f"The game is already running, on port {launch.port}: to change how, first {home.command('stop')}."
        )
    stopping.send_signal(home, "supervisor", signal.SIGUSR1)
    if not presence.wait(lambda: presence.is_ready(home), 30):
        raise Refused(f"The game is already running, but is not coming up: read {home.command('logs')}.")
    print("The game was already running.", status.addresses(home), sep="\n")


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"Warning: {warning}")


def _adopt(home: Home) -> Config:
    """Refuse settings and code with which the game cannot run, and warn of the rest."""
    found = trial.findings(home, configuration.checked(home))
    if found.mistakes:
        raise Refused("\n".join(found.mistakes))
    config = configuration.adopt(home)
    _warn([*found.flaws, *found.warnings, *check_house(home.path, config.extra_rulesets)])
    return config


def _check_ports(ports: Ports, config: Config, public: bool) -> None:
    wanted = [ports.telnet, ports.web, ports.websocket, ports.inner_web, ports.amp]
    for port in [*wanted, ports.tls] if config.tls_certificate else wanted:
        with socket.socket() as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                is_public = public and port not in (ports.inner_web, ports.amp)
                probe.bind(("0.0.0.0" if is_public else "127.0.0.1", port))
            except OSError as error:
                cause = (
                    "is in use by another program" if error.errno == errno.EADDRINUSE else "is not open to this user"
                )
                raise Refused(
                    f"Port {port} {cause}, and the game needs ports {ports.telnet} to {ports.amp}: "
                    f"choose others, as in --port {4100 if ports.telnet != 4100 else 4200}."
                ) from None


def _prepare_database(home: Home) -> None:
    is_postgresql = bool(home.database_url())
    environment.set_up_django()
    from server.cli import database_setup

    database_setup.prepare(home)
    home.remember(Launch(home.launch().port, home.launch().public, is_postgresql))


def _detach(home: Home, command: list[str]) -> None:
    with logs.path(home, "supervisor").open("ab") as output:
        supervisor = subprocess.Popen(
            command, cwd=home.path, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True
        )
    presence.wait(lambda: presence.is_ready(home) or supervisor.poll() is not None, 2 * START_SECONDS)
    if not presence.is_ready(home):
        raise Refused(logs.last_line(home, "supervisor"))


def _replace_server(home: Home) -> None:
    old = presence.holder(home, "server")
    written = logs.path(home, "supervisor").stat().st_size

    def is_back() -> bool:
        return presence.is_ready(home) and presence.holder(home, "server") != old

    def keeps_crashing() -> bool:
        return b"keeps crashing" in logs.path(home, "supervisor").read_bytes()[written:]

    if old:
        amp.order(home, amp.RELOAD_SERVER)
        # A server that is stuck cannot obey, and being stuck is a common reason to reload.
        if not presence.wait(lambda: presence.holder(home, "server") != old, STOP_SECONDS):
            stopping.send_signal(home, "server", signal.SIGKILL)
    stopping.send_signal(home, "supervisor", signal.SIGUSR1)
    presence.wait(lambda: is_back() or keeps_crashing() or not presence.is_running(home), START_SECONDS)
    if not is_back():
        raise Refused(f"The server has not come back: {logs.last_error(home, 'server')} Mend that, and reload again.")
