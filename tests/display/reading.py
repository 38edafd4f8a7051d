"""Reads pictures and tables back from their markup, knowing nothing of the drawing code."""

import math
from collections import Counter
from html.parser import HTMLParser
from xml.etree import ElementTree

from fritillus import display


class Picture:
    def __init__(self, subject):
        svg = subject if isinstance(subject, str) else display.svg(subject)
        self.root = ElementTree.fromstring(svg)
        self.width, self.height = map(float, self.root.get("viewBox").split()[2:])
        self.alternative = self.all("title")[0].text
        self.texts = [(e.text, (float(e.get("x")), float(e.get("y")))) for e in self.all("text")]
        self.words = [words for words, _ in self.texts]

    def all(self, name):
        return list(self.root.iter("{http://www.w3.org/2000/svg}" + name))

    def where(self, words):
        (place,) = [place for text, place in self.texts if text == words]
        return place

    def circles(self):
        """Each circle's center and radius, with its element."""
        for each in self.all("circle"):
            yield (float(each.get("cx")), float(each.get("cy"))), float(each.get("r")), each

    def arrows(self):
        """Each arrow's tail and tip: a line, with a head drawn straight after it."""
        parts = list(self.root)
        return [
            (point(parts[index - 1].get("d")[1:]), point(part.get("points")))
            for index, part in enumerate(parts)
            if part.tag.endswith("polygon")
        ]


def point(points):
    return tuple(map(float, points.split()[0].split(",")))


def nearest(places, to):
    return min(places, key=lambda name: math.dist(places[name], to))


NUMERALS = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"]
NUMERALS += ["XIII", "XIV", "XV", "XVI", "XVII", "XVIII", "XIX", "XX", "XXI", "XXII", "XXIII"]
SQUARE_NAMES = ["HOME-1", *NUMERALS, "XXIV", "HOME-2"]


class BoardPicture(Picture):
    def __init__(self, subject):
        super().__init__(subject)
        self.labels = {square: self.where(name) for square, name in enumerate(SQUARE_NAMES)}

    def square_at(self, place):
        if place[0] < self.labels[1][0] - 30:
            return nearest({home: self.labels[home] for home in (0, 25)}, place)
        return nearest(self.labels, place)

    def markers(self):
        """For the dark side and the light, {square: count}: counted, or in a home, read."""
        sides = Counter(), Counter()
        numbers = {place: words for words, place in self.texts if words.isdigit()}
        for place, radius, circle in self.circles():
            if radius > 12 and circle.get("fill") != "none":
                square, light = self.square_at(place), int(circle.get("fill")[1:3], 16) > 128
                written = numbers[min(numbers, key=lambda at: math.dist(at, place))]
                sides[light][square] += int(written) if square in (0, 25) else 1
        return sides

    def steps(self):
        return sorted((self.square_at(tail), self.square_at(tip)) for tail, tip in self.arrows())


def markers_of(position):
    """A position in the form that `BoardPicture.markers` gives."""
    mine = Counter({0: position.home, **position.mine, 25: position.finished})
    theirs = Counter({25: position.their_home, **position.theirs, 0: position.their_finished})
    return +mine, +theirs


class Page(HTMLParser):
    """The elements, the text and the table rows of an object's HTML."""

    def __init__(self, subject):
        super().__init__()
        self.elements, self.rows, self.text = [], [], ""
        self._in_cell = False
        self.feed(subject if isinstance(subject, str) else display.html(subject))

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th"):
            self.rows[-1].append("")
            self._in_cell = True

    def handle_endtag(self, tag):
        self._in_cell &= tag not in ("td", "th")

    def handle_data(self, data):
        self.text += data
        if self._in_cell:
            self.rows[-1][-1] += data
