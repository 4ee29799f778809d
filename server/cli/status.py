"""Whether a game is running, and where to find it."""

import socket

from server import health, presence
from server.cli import amp, logs
from server.home import Home

STOPPED = 3
"""The exit status that init scripts use for a service that is not running."""
_JUST_STARTED_SECONDS = 1
"""A start that was set off a moment ago has yet to show itself."""


def addresses(home: Home) -> str:
    # Imported late: a game that has never started has nothing installed yet.
    from world.core.config import read_config

    config = read_config(home.last_good_file)
    ports, public = home.ports(), home.launch().public
    host = "localhost"
    if public:
        host = config.hostnames[0].partition(":")[0] if config.hostnames else socket.gethostname()
    lines = [f"{config.name} is running.", f"  Telnet:  telnet {host} {ports.telnet}"]
    if config.tls_certificate:
        lines.append(f"  TLS:     {host} port {ports.tls}")
    web = f"https://{config.hostnames[0]}/" if config.https_proxy else f"http://{host}:{ports.web}/"
    lines.append(f"  Browser: {web}")
    if not public:
        lines.append("Only this machine can connect. Start with --public to let others in.")
    elif not config.hostnames:
        lines.append(f"The website answers to any name until you set hostnames in {home.config_file}.")
    return "\n".join(lines)


def _is_at_work(home: Home) -> bool:
    return presence.is_running(home) or bool(presence.holder(home, "launcher"))


def show(home: Home) -> int:
    presence.wait(lambda: _is_at_work(home), _JUST_STARTED_SECONDS if home.run.exists() else 0)
    verdict = amp.verdict(home) if presence.is_ready(home) else health.RESTARTING
    if health.cannot_save(verdict):
        print(f"The game is up, but can save nothing, because {verdict}. Mend that, and it goes on by itself.")
        return 1
    if verdict in (health.SERVER_SILENT, health.PORTAL_SILENT):
        cure = home.command("reload") if verdict == health.SERVER_SILENT else f"{home.command('stop')} and start it"
        print(f"The game hangs: {verdict}. If the supervisor does not restart it soon, run {cure}.")
        return 1
    if verdict == health.WELL:
        print(addresses(home))
        if not presence.holder(home, "supervisor"):
            print(f"Nothing will restart it after a crash: run {home.command('stop')} and start it again for that.")
        return 0
    if presence.holder(home, "supervisor") or presence.is_ready(home):
        print(f"The game is starting or restarting. {logs.last_line(home, 'supervisor')}")
        print(f"If this lasts, read {home.command('logs')}.")
        return 1
    if presence.is_running(home):
        print(f"Only a part of the game is running: run {home.command('start')}.")
        return 1
    if presence.holder(home, "launcher"):
        print("The game is not up yet. Another skirmush command, such as start, is still at work: ask again shortly.")
        return STOPPED
    print(f"The game is stopped: run {home.command('start')}.")
    return STOPPED
