"""Mail as players and their programs write it."""

from email.message import EmailMessage
from email.utils import make_msgid

from games.notifications.mail import reply_tokens
from tests.cast import fresh


def mail(text, *, to="play@example.net", sender="ada@example.org", html=None, headers=(), **how):
    """`how` is for `set_content`: a `charset`, a `cte` or a `subtype`."""
    message = EmailMessage()
    usual = {"From": sender, "To": to, "Message-ID": make_msgid(domain="example.org")}
    for name, value in (usual | {"Subject": "Re: Your turn"} | dict(headers)).items():
        if value is not None:
            message[name] = value
    message.set_content(text, **how)
    if html:
        message.add_alternative(html, subtype="html")
    return message.as_bytes()


def reply(match, user, text, **how):
    """To the address of the match's present position."""
    address = reply_tokens.address(match=fresh(match), user=user)
    return mail(text, **{"to": address, "sender": user.email} | how)


def delivery_report(bounced, *, status="5.1.1", said="550 5.1.1 No such user", action="failed"):
    """As Postfix returns a mail."""
    return f"""\
Return-Path: <>
From: MAILER-DAEMON@mx.example.org (Mail Delivery System)
To: turnpost@testserver
Subject: Undelivered Mail Returned to Sender
Auto-Submitted: auto-replied
MIME-Version: 1.0
Content-Type: multipart/report; report-type=delivery-status; boundary="B1"

--B1
Content-Type: text/plain

Your mail could not be delivered.

--B1
Content-Type: message/delivery-status

Reporting-MTA: dns; mx.example.org

Final-Recipient: rfc822; {bounced.to[0]}
Action: {action}
Status: {status}
Diagnostic-Code: smtp;
    {said}

--B1
Content-Type: message/rfc822

{bounced.message().as_string()}
--B1--
""".encode()
