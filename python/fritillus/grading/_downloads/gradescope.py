"""Gradescope's export, whose folders are numbered. One file says whose each is."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from fritillus import RuleError

from .layouts import Label
from .times import read_time

METADATA = "submission_metadata.yml"
_FOLDER = re.compile(r"submission_(\d{1,18})")


def submitters(text: str) -> dict[str, list[Label]]:
    """A label for each person who handed in each folder."""
    times: dict[str, str] = {}
    people: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for path, value in _scalars(text):
        if path[1:] == (":created_at",):
            times[path[0]] = value
        elif len(path) == 4 and path[1] == ":submitters":
            people[path[0], path[2]][path[3]] = value.strip()
    found = defaultdict(list)
    for (folder, _), person in people.items():
        name, sid, email = (person.get(key, "") for key in (":name", ":sid", ":email"))
        if (number := _FOLDER.fullmatch(folder)) and (name or email):
            key, time = f"gradescope:{email or sid or folder + name}", times.get(folder, "")
            label = Label(key, name or email, id=sid, order=int(number[1]), time=read_time(time))
            found[folder].append(label)
    return dict(found)


def _scalars(text: str) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each value with the keys that lead to it. The file has every result, so it isn't built."""
    import yaml

    # For each open collection: whether it is a mapping, its nodes so far, and its last key.
    open_ones: list[tuple[bool, int, str]] = []
    try:
        for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            if isinstance(event, yaml.CollectionEndEvent):
                open_ones.pop()
            elif isinstance(event, yaml.NodeEvent) and open_ones:
                (is_mapping, count, key), value = open_ones[-1], getattr(event, "value", "")
                is_key = is_mapping and count % 2 == 0
                key = value if is_key else key if is_mapping else str(count)
                open_ones[-1] = is_mapping, count + 1, key
                if value and not is_key and len(open_ones) <= 4:
                    yield tuple(key for _, _, key in open_ones), value
            if isinstance(event, yaml.CollectionStartEvent):
                open_ones.append((isinstance(event, yaml.MappingStartEvent), 0, ""))
    except yaml.YAMLError as error:
        raise RuleError(f"{METADATA} can't be read: {error}") from None
