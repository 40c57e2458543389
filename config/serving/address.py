"""The address that `serve` listens on, which is the site's address unless SITE_URL is set."""

import argparse
from pathlib import Path

from django.core.management import CommandParser

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8000
EVERY_INTERFACE = {"0.0.0.0", "::"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default=DEFAULT_HOST, help="the address to listen on")
    parser.add_argument("--port", type=_port, default=DEFAULT_PORT, help="the port to listen on")


def from_arguments(arguments: list[str]) -> str:
    parser = CommandParser(prog="turnpost serve", add_help=False)
    add_arguments(parser)
    given, _ = parser.parse_known_args(arguments)
    return url(given.host, given.port)


def url(host: str, port: int) -> str:
    if host in EVERY_INTERFACE:
        host = DEFAULT_HOST
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def remember(data_dir: Path, served_at: str) -> None:
    """Store the address, so that other commands can put the right links in mail."""
    (data_dir / "address").write_text(served_at)


def last_served(data_dir: Path) -> str:
    try:
        remembered = (data_dir / "address").read_text().strip()
    except OSError:
        remembered = ""
    return remembered or url(DEFAULT_HOST, DEFAULT_PORT)


def _port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 1 to 65535")
    return int(text)
