"""A review on loopback, used as a browser with no script would use it."""

import contextlib
import html
import http.client
import re
from html.parser import HTMLParser
from urllib.parse import urlencode, urljoin, urlsplit

from tests.grading.internals.classes import serving


class Tab(HTMLParser):
    """One loaded page: its text, its links by their words, and its fields."""

    def __init__(self, url, method="GET", form=None, headers=()):
        super().__init__()
        self.links, self.fields, self.forms, self.tags = {}, {}, [], set()
        self.text, self._open, parts = "", None, urlsplit(url)
        self.url, self._root = url, f"http://{parts.netloc}"
        headers = {"Content-Type": "application/x-www-form-urlencoded", **dict(headers)}
        with contextlib.closing(http.client.HTTPConnection(parts.netloc)) as connection:
            body = form and urlencode(form, doseq=True)
            connection.request(method, f"{parts.path}?{parts.query}", body, headers)
            answer = connection.getresponse()
            self.status, self.headers, self.body = answer.status, answer.headers, answer.read()
        if self.status in (302, 303):
            self.__init__(urljoin(url, self.headers["Location"]))
        elif "html" in self.headers["Content-Type"]:
            self.feed(re.sub(r"(?s)<style>.*?</style>|<kbd>.*?</kbd>", "", self.body.decode()))
            self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.add(tag)
        if tag == "input":
            self.fields[attributes["name"]] = attributes["value"]
        elif tag == "form":
            self.forms.append(self._root + attributes["action"])
        elif tag in ("a", "button", "textarea"):
            self._open = [tag, attributes, ""]

    def handle_data(self, data):
        self.text += data
        if self._open:
            self._open[2] += data

    def handle_endtag(self, tag):
        if self._open and self._open[0] == tag:
            (_, attributes, text), self._open = self._open, None
            if tag == "textarea":
                self.fields[attributes["name"]] = text[1:].replace("\n", "\r\n")
            else:
                self.links.setdefault(text.strip(), attributes)

    def click(self, words, **typed):
        """The page that a link or a button leads to, after typing in those fields."""
        target = self.links[words]
        if "href" in target:
            return Tab(self._root + target["href"])
        if words == "Undo":
            return Tab(self.forms[0], "POST")
        form = {**self.fields, **typed, "do": target["value"]}
        return Tab(self.forms[-1], "POST", form, {"Origin": self._root})

    @property
    def student(self):
        return html.unescape(re.search("<h1>(.*?) ?<", self.body.decode())[1])


@contextlib.contextmanager
def reviewing(folder):
    with serving(folder) as guard:
        yield Tab(guard.url)
