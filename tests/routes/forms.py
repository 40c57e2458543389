"""The forms of a page, as a browser would send them."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin


@dataclass
class Form:
    action: str
    hidden: dict = field(default_factory=dict)


class _Reader(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.path, self.forms, self.current = path, [], None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form" and attrs.get("method", "").lower() == "post":
            self.current = Form(urljoin(self.path, attrs.get("action") or ""))
            self.forms.append(self.current)
        elif self.current and attrs.get("type") == "hidden" and "name" in attrs:
            self.current.hidden[attrs["name"]] = attrs.get("value") or ""
        elif self.current and "formaction" in attrs:
            self.forms.append(Form(urljoin(self.path, attrs["formaction"]), self.current.hidden))

    def handle_endtag(self, tag):
        if tag == "form":
            self.current = None


def forms_in(html, path):
    """Each form that is posted, once for each address that its buttons send it to."""
    reader = _Reader(path)
    reader.feed(html)
    return reader.forms


def hidden_fields(client, path, action=None):
    """Those of the page's form that is sent to `action`, or to the page itself."""
    forms = forms_in(client.get(path).text, path)
    return next(form.hidden for form in forms if form.action.split("?")[0] == (action or path))
