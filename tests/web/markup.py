"""Reads HTML back as a browser would, and a text that tries to be markup."""

import io
from html.parser import HTMLParser

HOSTILE = """</script></title>"'><a href=/trap id=trap>%{y}&amp;</a><img src=/trap>"""


def elements(html):
    """Each element's attributes, with its name under `tag`."""
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append({"tag": tag, **dict(attributes)})
    parser.feed(html)
    return found


def find(html, **attributes):
    """The one element that has these attributes."""
    (found,) = (each for each in elements(html) if attributes.items() <= each.items())
    return found


def trapped(html):
    """The elements that HOSTILE has managed to make."""
    return [each for each in elements(html) if "/trap" in each.values()]


def hostile_table():
    name = HOSTILE.replace('"', '""')
    return f'"{name}",y\n1,2\n2,4\n3,7\n'.encode()


def upload_hostile(client):
    """The id of a dataset whose x column is named HOSTILE."""
    return client.post("/api/datasets", data={"file": (io.BytesIO(hostile_table()), "a.csv")}).json["id"]
