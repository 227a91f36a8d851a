"""The lesson as the server writes it."""

import re
from html import unescape
from inspect import getsource

import pytest

from app.lesson import figures, prose
from app.maths.cost import gradient
from app.maths.methods import batch
from app.text import LANGUAGES, messages
from tests.support import make_app, plain_loop


def lesson(client, query=""):
    response = client.get(f"/lesson?{query}")
    assert response.status_code == 200
    return unescape(response.text)


def test_both_languages_have_the_same_cues_numbers_and_definitions():
    def skeleton(lang):
        return {
            key: (sorted(re.findall(r"\]\(\w+\)|\{\w+\}", message)), message.count("*"))
            for key, message in messages(lang).items()
            if key.startswith(("lesson.", "challenge."))
        }

    assert skeleton("en") == skeleton("fr")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_cue_is_used_and_every_address_answers(client, lang):
    html = lesson(client, f"lang={lang}")
    assert html.count('class="cue"') == len(figures.CUES)
    assert set(re.findall(r'data-thalweg-for="(.+?)"', html)) <= set(
        re.findall(r'<iframe.*? id="(.+?)"', html)
    )
    for address in set(re.findall(r'(?:href|src|srcset)="(?:http://localhost)?(/.*?)"', html)):
        assert client.get(address).status_code == 200, address


def test_the_numbers_are_the_plain_loops(client):
    html = lesson(client)
    intercept, _, cost = plain_loop(10)
    assert f"the cost is down to {cost:,.0f} " in html
    assert f"θ₀ has reached {intercept:.2f}," in html
    assert f"costs {plain_loop(0, start=(100, 4))[2]:,.0f}," in html


def test_the_prose_follows_a_change_of_figure(client, monkeypatch):
    monkeypatch.setitem(figures.CUES, "fair", figures.Cue("cost", "start=200,7"))
    assert f"costs {plain_loop(0, start=(200, 7))[2]:,.0f}." in lesson(client)


def test_the_code_is_the_engines(client):
    html = lesson(client)
    assert getsource(gradient) in html
    assert getsource(batch) in html


def test_it_keeps_the_readers_setup_for_the_way_back_only(client):
    html = lesson(client, "dataset=tips&alpha=0.002&iteration=7&theme=dark")
    assert 'id="back" href="/?alpha=0.002&dataset=tips&iteration=7&lang=en&theme=dark"' in html
    frames = re.findall(r'<iframe.*? src="(.+?)"', html)
    assert len(frames) == 14
    assert all("theme=dark" in src and "tips" not in src for src in frames)


def test_anyone_may_cache_it_and_it_sets_no_cookie(client):
    headers = client.get("/lesson").headers
    assert headers["Cache-Control"].startswith("public")
    assert "Set-Cookie" not in headers


def test_teachers_get_the_public_address(tmp_path):
    with make_app(tmp_path, public_url="https://school.example/maths") as app:
        html = lesson(app.test_client(), "lang=fr")
    assert ">https://school.example/maths/embed?challenge=speed&lang=fr<" in html
    assert ">https://school.example/maths/?challenge=speed&lang=fr<" in html


def test_markup_is_only_the_two_forms():
    html = prose.html("<b> *J* [a < b](go) 5 €", lambda words, name: f"<a id={name}>{words}</a>")
    assert html == "&lt;b&gt; <dfn>J</dfn> <a id=go>a &lt; b</a> 5\u00a0€"
