"""The run's SMTP server, and its receiver of webhooks, which note all that they take."""

import asyncio
import json
import re
import threading
import time
from contextlib import contextmanager

from tests.faults.notes import Mail
from tests.support.hooks import HookServer
from tests.support.mail import MailServer


class PostOffice(MailServer):
    def __init__(self, notes):
        super().__init__()
        self.notes = notes
        self._holding = 0
        self._arrived = threading.Event()
        self._is_stopping = False

    def stop(self):
        self._is_stopping = True
        super().stop()
        self._is_stopping = False

    async def handle_DATA(self, server, session, envelope):
        reply = await super().handle_DATA(server, session, envelope)
        if reply.startswith("250"):
            self.notes.mail.append(mail := _noted(self.messages.pop()))
            self._arrived.set()
            try:
                while self._holding:
                    await asyncio.sleep(0.02)
            finally:
                if self._is_stopping:
                    self.notes.unanswered.append(mail)
        return reply

    @contextmanager
    def in_mid_delivery(self, longest_wait):
        """The worst moment for a fault: a mail has arrived, and its sender does not know yet."""
        self._holding += 1
        self._arrived.clear()
        try:
            self._arrived.wait(longest_wait)
            yield
        finally:
            self._holding -= 1


class Hooks(HookServer):
    def __init__(self, notes):
        super().__init__()
        self.notes = notes

    def address_of(self, account):
        return f"{self.url}/{account.name}"

    def receive(self, request):
        status, told = self.status, json.loads(request.body)
        if status < 300:
            match, to = told["match"] or {}, self.url + request.path.removeprefix("/hook")
            about = told["title"], match.get("id"), match.get("version")
            self.notes.mail.append(
                Mail(time.monotonic(), request.headers["webhook-id"], to, *about)
            )
        return status


def _noted(message):
    thread = re.search(r"<match\.(\w+)@", message.get("References", ""))
    reply_to = str(message.get("Reply-To", ""))
    token = re.search(r"\+\w+-\w+-(\w+)-", reply_to)
    return Mail(
        at=time.monotonic(),
        id=str(message["Message-ID"]),
        to=str(message["To"]),
        subject=str(message["Subject"]),
        match=thread and thread[1],
        version=token and int(token[1], 36),
        reply_to=reply_to,
        is_answer=message["Auto-Submitted"] == "auto-replied",
    )
