"""A home's skirmush.toml: checked before it is used, and with the last good copy to fall back on."""

import ssl

from server.home import Home, write_whole
from world.core.config import Config, read_config
from world.core.errors import Refused


def checked(home: Home) -> Config:
    """Read skirmush.toml, and refuse any mistake in it."""
    # Imported late: the portal has no other use for the rulesets.
    from world.rulesets.house import check_settings

    config = read_config(home.config_file)
    if mistakes := check_settings(config.ruleset, config.extra_rulesets, config.options, config.rulesets):
        prefix = f"{home.config_file.name}: "
        raise Refused("\n".join(prefix + mistake.removeprefix(prefix) for mistake in mistakes))
    if config.tls_certificate:
        _check_certificate(home, config)
    return config


def adopt(home: Home) -> Config:
    """Check skirmush.toml, and keep a copy of it as the last good one."""
    config = checked(home)
    write_whole(home.last_good_file, home.config_file.read_bytes())
    return config


def working(home: Home) -> tuple[Config, str]:
    """The settings to run on, and the mistake in skirmush.toml if they are the last good ones instead."""
    if not home.last_good_file.exists():
        return adopt(home), ""
    try:
        if home.config_file.read_bytes() == home.last_good_file.read_bytes():
            return read_config(home.config_file), ""
        return adopt(home), ""
    except (Refused, OSError) as mistake:
        return read_config(home.last_good_file), str(mistake)


def _check_certificate(home: Home, config: Config) -> None:
    certificate, key = home.file(config.tls_certificate), home.file(config.tls_key)
    for setting, path in (("tls_certificate", certificate), ("tls_key", key)):
        try:
            path.read_bytes()
        except OSError as error:
            raise Refused(f"skirmush.toml: {setting} names {path}, which cannot be read ({error.strerror}).") from None
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
    except ssl.SSLError:
        raise Refused(
            "skirmush.toml: tls_certificate and tls_key must be a PEM certificate and its own key, with no passphrase."
        ) from None
