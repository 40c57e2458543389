"""A real SMTP server on loopback."""

import asyncio
import email
import email.policy
import re

from aiosmtpd.controller import Controller

from tests.support.needs import free_port, wait_until


def parse(raw):
    return email.message_from_bytes(raw, policy=email.policy.default)


def text_of(message):
    return message.get_body(("plain",)).get_content()


def links_in(message):
    return re.findall(r"https?://[^\s<>\"]+", text_of(message))


class MailServer:
    """Set `mode` to "refuse", "hang" or "drop" to make it misbehave, and back to "accept"."""

    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.mode = "accept"
        self.messages = []
        self.refusals = {}  # An address to the reply that it gets.
        self.refused = []
        self._taken = set()
        self._controller = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=30)
        self._controller.start()
        return self

    def stop(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):
        (self.refused if address in self.refusals else envelope.rcpt_tos).append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if self.mode == "accept":
            self.messages.append(parse(envelope.content))
            return "250 OK"
        while self.mode == "hang":
            await asyncio.sleep(0.05)
        if self.mode == "drop":
            server.transport.abort()
        return "451 Try again later"

    def wait_for(self, to="", subject="", containing="", timeout=30):
        """The oldest mail that matches and that no earlier call gave back."""

        def matching():
            return [
                number
                for number, message in enumerate(self.messages)
                if number not in self._taken
                and to.lower() in message["To"].lower()
                and subject.lower() in message["Subject"].lower()
                and containing in text_of(message)
            ]

        number = wait_until(matching, f"mail {to=} {subject=} {containing=}", timeout)[0]
        self._taken.add(number)
        return self.messages[number]
