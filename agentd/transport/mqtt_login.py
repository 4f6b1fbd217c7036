"""Where the broker is and how to get in: the `[mqtt]` settings, with their files read."""

import ssl
from dataclasses import dataclass, field

from agentd.config import MqttConfig, read_text
from agentd.errors import AgentdError


@dataclass(frozen=True, slots=True)
class Login:
    host: str
    port: int
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    tls: ssl.SSLContext | None = None
    try_v5: bool = True  # false saves the wait at a broker that is known to ignore MQTT 5

    @property
    def address(self) -> str:
        return f"{self.host}:{self.port}"


def read_login(config: MqttConfig) -> Login:
    """Read the password and certificates now, so that a fault stops the start and is seen."""
    return Login(config.host, config.port, config.username, _password(config), _tls(config))


def _password(config: MqttConfig) -> str | None:
    if config.password is not None and config.password_file is not None:
        raise AgentdError("mqtt.password and mqtt.password_file are both set; remove one")
    password = config.password.get_secret_value() if config.password is not None else None
    if config.password_file is not None:
        try:
            password = read_text(config.password_file).rstrip("\r\n")
        except AgentdError as error:
            raise AgentdError(f"mqtt.password_file: {error}") from None
    if password is not None and config.username is None:
        raise AgentdError("an MQTT password is set without a user; set mqtt.username too")
    return password


def _tls(config: MqttConfig) -> ssl.SSLContext | None:
    """Naming a certificate turns TLS on: it is never ignored in favour of plain text."""
    if not (config.tls or config.ca_file or config.cert_file or config.key_file):
        return None
    if config.key_file and not config.cert_file:
        raise AgentdError("mqtt.key_file is set without a certificate; set mqtt.cert_file too")
    try:
        context = ssl.create_default_context(cafile=config.ca_file)
    except OSError as error:
        raise AgentdError(
            f"mqtt.ca_file: {config.ca_file}: {error.strerror}; give a readable PEM certificate"
        ) from None
    if config.cert_file:
        try:
            # With no password given, OpenSSL would prompt for one on the terminal.
            context.load_cert_chain(config.cert_file, config.key_file, password="")
        except OSError as error:
            raise AgentdError(
                f"mqtt.cert_file: {config.cert_file}: {error.strerror}; give a readable PEM "
                "certificate, and its unencrypted key in the same file or in mqtt.key_file"
            ) from None
    return context
