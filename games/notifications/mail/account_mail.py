"""Mail about an account, such as a confirmation link. It goes to unconfirmed addresses too."""

from uuid import uuid4

from accounts.models import User
from games.models import Notice
from games.notifications import outbox


def post(*, to: str, subject: str, text: str, html: str | None, user: User | None) -> None:
    """Queue an account mail.

    Its text is deleted once sent, since its links give access to the account.
    """
    data = {"to": to, "subject": " ".join(subject.split()), "text": text, "html": html}
    kind = Notice.Kind.ACCOUNT
    outbox.post([Notice(key=f"{kind}:{uuid4().hex}", kind=kind, user=user, data=data)])
