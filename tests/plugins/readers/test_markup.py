"""HTML and Markdown."""

import pytest

from ontograft.documents import HOLE
from ontograft.errors import OntograftError


def test_html_gives_blocks_as_paragraphs_without_the_furniture(read):
    (document,) = read(
        "a.html",
        """<?xml version="1.0" encoding="utf-8"?><html><head><title>Acme</title><style>p {}</style></head>
        <body><nav><a href="/">Home</a></nav><h1>Wind turbines<a href="#w">¶</a></h1><!-- draft -->
        <p>A <b>wind</b> tur<i>bine</i><sup><a href="#1">[1]</a></sup> is a
           machine &amp; costs <math><mi>x</mi></math> €.<script>var a;</script>
        <ul><li>rotor<ul><li>blade</ul><li>tower</ul><pre>make all</pre><p hidden>Log in</p>
        <table><tr><td>Hub<td>one<br>two</table><footer>Imprint</footer>""",
    ).documents
    assert document.title == "Wind turbines"
    assert document.text.split("\n\n") == [
        "Wind turbines",
        f"A wind turbine is a machine & costs {HOLE} €.",
        *("rotor", "blade", "tower", "Hub", "one\ntwo"),
    ]


@pytest.mark.parametrize(
    "page", ["<p>Metals conduct.</p>", "Metals conduct.", "<div>Menu</div><main>Metals conduct.</main>"]
)
def test_a_fragment_or_a_marked_main_part_is_the_text(paragraphs, page):
    assert paragraphs("a.htm", page) == ["Metals conduct."]


def test_unmarked_menus_are_left_out(paragraphs):
    menu = "".join(f'<li><a href="/{n}">Shop {n}</a></li>' for n in range(20))
    prose = [
        f"Stage {n} of the gearbox raises the speed of the shaft that drives the generator." for n in range(6)
    ]
    body = "".join(f"<p>{sentence}</p>" for sentence in prose)
    page = f'<html><body><ul class="menu">{menu}</ul><div class="post-content">{body}</div>'
    assert paragraphs("a.html", page + '<div class="sidebar">Offers</div>') == prose


def test_a_manual_loses_its_navigation_and_keeps_a_page_with_many_cross_references_whole(paragraphs):
    prose = [f"Stage {n} of the gearbox turns faster than the one that figure {n} shows." for n in range(20)]
    body = "".join(f"<p>{text.replace('figure', '<a href=f.html>figure</a>')}</p>" for text in prose)
    page = f'<div class="navheader"><a href="a.html">Prev</a> Gears</div><dl><dt>Sun gear</dt></dl>{body}'
    assert paragraphs("a.html", page) == ["Sun gear", *prose]


def test_an_empty_page_has_no_text(read):
    with pytest.raises(OntograftError, match="has no text"):
        read("a.html", "")


def test_markdown_gives_prose(read):
    (document,) = read(
        "a.md",
        """---
title: "Rotors"
lang: en
---
# Wind *turbines*
A **wind turbine**[^1] has a [rotor](http://x.org/a_b) and
a [[Tower|tower]] &amp; a [hub][h]. ![photo](a.png)

- `yaw` drive, set by `yaw(3)`
- power $P = k v^3$ costs $5 or $6

```python
import os
```
| Part | Job |
|---|---|
| blade | lift |

<div>In <b>HTML</b></div>

[h]: http://x.org
""",
    ).documents
    assert (document.title, document.lang) == ("Rotors", "en")
    assert document.text.split("\n\n") == [
        "Wind turbines",
        "A wind turbine has a rotor and a tower & a hub.",
        f"yaw drive, set by {HOLE}",
        f"power {HOLE} costs $5 or $6",
        *("Part", "Job", "blade", "lift", "In HTML"),
    ]


def test_a_rule_at_the_top_is_no_front_matter(paragraphs):
    assert paragraphs("a.md", "---\nRotors turn.\n\n---\nBlades bend.") == ["Rotors turn.", "Blades bend."]
