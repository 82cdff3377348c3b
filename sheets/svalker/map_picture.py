"""The map as SVG. It is drawn from a view, so it cannot show anything that the viewer may not know.

Its colours are attributes rather than styles, so that the same drawing serves the page and the download.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.games.svalker.wording.terms import TERRAINS
from rules.core.character import Attitude
from rules.svalker.map import grid
from rules.svalker.map.view import GmSquare, KnownSquare, SquareView, UnknownSquare
from rules.svalker.terms import Status
from rules.svalker.view import GmSheet, Sheet, Stranger, WholeView

CELL = 48
INK, PAPER, FOG, RUST, MOSS = "#2b241d", "#fffcf5", "#2e2a26", "#b5400f", "#3d5a16"
ATTITUDES = {Attitude.FRIEND: MOSS, Attitude.STRANGER: "#3f5a7a", Attitude.ENEMY: RUST}
NEVER_CROPPED, MARGIN = 12, 3
MOST_TOKENS = 3
LEGEND_LINE = 24

WAYS = {"travel": gettext_lazy("can travel here"), "scout": gettext_lazy("can scout this")}

MARKS = {
    "name": gettext_lazy("has a name"),
    "building": gettext_lazy("a building"),
    "pile": gettext_lazy("items"),
    "cold": gettext_lazy("cold"),
    "find": gettext_lazy("a hidden find"),
}

# A fill and a pictogram each, so that colour is never the only difference.
TERRAIN_ART = {
    "plain": ("#dfdca8", "M14 36l-2-5M16 36v-7M18 36l2-5M32 29l-2-5M34 29v-7M36 29l2-5"),
    "jungle": ("#93bd72", "M24 41V25q-6-6-12 0M24 25q6-6 12 0M24 25q-2-8-8-8M24 25q2-8 8-8"),
    "swamp": ("#a5b596", "M10 37h12M26 40h13M28 34h9M16 37V23M14 27v-5M32 34V21M34 25v-5"),
    "hills": ("#d9b98a", "M6 39l12-17 12 17M26 33l6-8 10 14"),
    "ruins": ("#c9c4bd", "M10 39V21h7v6h6v12M28 39V26l5 4 5-2v11M7 39h34"),
    "junkyard": ("#dba384", "M12 33a6 6 0 1 0 12 0 6 6 0 1 0-12 0M17 33h2M27 39l3-14 10 3-2 11zM22 24l6-6"),
    "water": ("#9cc7dd", "M9 25q4-5 8 0t8 0 8 0 7 0M9 35q4-5 8 0t8 0 8 0 7 0"),
}
MARK_ART = {
    "building": f'<path d="M0 11V5l5.5-5L11 5v6z" fill="{INK}" stroke="{PAPER}"/>',
    "pile": f'<path d="M3 0h5L7 3q7 8-1.5 8T4 3z" fill="#7a4a12" stroke="{PAPER}"/>',
    "cold": '<path d="M5 0v11M0 2.5l10 6M0 8.5l10-6" stroke="#124d86" stroke-width="1.6"/>',
    "name": f'<path d="M2 12V0l9 3-9 4" fill="{PAPER}" stroke="{INK}"/>',
    "find": f'<path d="M5 0l2 4 4 1-3 3 1 4-4-2-4 2 1-4-3-3 4-1z" fill="#ffd23c" stroke="{INK}"/>',
}


def definitions() -> str:
    square = f'<rect width="{CELL}" height="{CELL}" fill="{{}}" stroke="{INK}" stroke-opacity=".25"/>'
    line = f'fill="none" stroke="{INK}" stroke-opacity=".6" stroke-width="1.7" stroke-linecap="round"'
    shapes = {name: f'{square.format(fill)}<path d="{path}" {line}/>' for name, (fill, path) in TERRAIN_ART.items()}
    ring = f'<rect x="2" y="2" width="{CELL - 4}" height="{CELL - 4}" rx="6" fill="none" stroke-width="3"'
    shapes |= MARK_ART | {
        "unknown": f'<rect width="{CELL}" height="{CELL}" fill="{FOG}" stroke="#4d463e"/>',
        "hole": f'<rect width="{CELL}" height="{CELL}" fill="#57504a"/>'
        '<path d="M16 20l16 16m0-16L16 36" stroke="#ddd"/>',
        "veil": f'<rect width="{CELL}" height="{CELL}" fill="{FOG}" fill-opacity=".3"/>'
        f'<path d="M0 24L24 0M0 48L48 0M24 48L48 24" stroke="{FOG}" stroke-opacity=".45"/>',
        "travel": f'{ring} stroke="{RUST}"/>',
        "scout": f'{ring} stroke="#f09663" stroke-dasharray="5 4"/>'
        '<text x="24" y="36" font-size="20" font-weight="700" text-anchor="middle" fill="#f09663">?</text>',
    }
    return "<defs>" + "".join(f'<g id="map-{name}">{shape}</g>' for name, shape in shapes.items()) + "</defs>"


def use(name: str, x: int = 0, y: int = 0) -> str:
    return f'<use href="#map-{name}" x="{x}" y="{y}"/>' if x or y else f'<use href="#map-{name}"/>'


def marks(square: KnownSquare) -> list[str]:
    present = {
        "find": isinstance(square, GmSquare) and square.finds,
        "name": square.name,
        "pile": square.items,
        "building": square.buildings or square.works,
        "cold": square.temperature < 0,
    }
    return [name for name, there in present.items() if there]


def token(character: Sheet | Stranger, x: int, y: int, text: str = "", portrait: str = "") -> str:
    """A circle for the party, a diamond for others. The dying are black, and the unseen have a dashed outline."""
    fill = INK if character.status is Status.DYING else ATTITUDES[character.attitude] if character.npc else MOSS
    shape = f'<path d="M0-11L11 0 0 11-11 0z" fill="{fill}"' if character.npc else f'<circle r="9" fill="{fill}"'
    if character.npc and isinstance(character, GmSheet) and (character.hidden or not character.met):
        shape += ' stroke-dasharray="2 2" fill-opacity=".7"'
    text = text or initials(character.name)
    words = format_html(
        '<text y="3" text-anchor="middle" font-size="9" font-weight="700" fill="{}">{}</text>', PAPER, text
    )
    if portrait:
        words = format_html('<image href="{}" x="-7" y="-7" width="14" height="14" clip-path="circle()"/>', portrait)
    return f'<g transform="translate({x} {y})">{shape} stroke="{PAPER}" stroke-width="1.5"/>{words}</g>'


def initials(name: str) -> str:
    """A numbered enemy keeps its number."""
    number = re.search(r"\s(\d{1,2})$", name)
    return name[0].upper() + (number[1] if number else name[1:2].strip())


def crop(whole: range, known: range) -> range:
    if len(whole) <= NEVER_CROPPED:
        return whole
    return range(max(whole.start, known.start - MARGIN), min(whole.stop, known.stop + MARGIN))


@dataclass
class Picture:
    world: WholeView
    reach: Mapping[grid.Point, str] = field(default_factory=dict)  # "travel" or "scout"
    link: Callable[[str], str] | None = None  # makes a URL from a square's label
    portraits: Mapping[str, str] = field(default_factory=dict)  # their URLs, by character
    chosen: str = ""
    holes: bool = False  # whether missing squares can be selected too

    def __post_init__(self) -> None:
        self.columns, self.rows = grid.bounds((square.x, square.y) for square in self.world.squares)
        # Crop a large map to the part that the players know, rather than show mostly fog.
        if known := [(square.x, square.y) for square in self.world.squares if isinstance(square, KnownSquare)]:
            known += [sheet.square for sheet in self.world.characters if sheet.square]
            self.columns, self.rows = map(crop, (self.columns, self.rows), grid.bounds(known))
        self.squares = {(square.x, square.y): square for square in self.world.squares}
        self.points = [(x, y) for y in self.rows for x in self.columns]
        self.standing: dict[grid.Point, list[Sheet | Stranger]] = defaultdict(list)
        for character in self.world.characters:
            if character.square and character.status is not Status.DEAD:
                self.standing[character.square].append(character)

    def cell(self, point: grid.Point, square: SquareView | None) -> str:
        label = grid.label(point)
        if square is None:
            art, said = [use("hole")], [_("off the map")]
        elif isinstance(square, UnknownSquare):
            art, said = [use("unknown")], [_("unknown")]
        else:
            art, said = [use(square.terrain)], [square.name, str(TERRAINS[square.terrain])]
            if not square.open:
                art.append(use("veil"))
                said.append(_("unknown"))
        ink = "" if isinstance(square, KnownSquare) else ' fill="#b3a794"'
        art.append(f'<text x="5" y="15"{ink}>{label}</text>')
        if way := self.reach.get(point):
            art.append(use(way))
            said.append(str(WAYS[way]))
        if isinstance(square, KnownSquare):
            art += [use(mark, 34 - 10 * (place // 2), 3 + 12 * (place % 2)) for place, mark in enumerate(marks(square))]
        art += self.tokens(point)
        said += [character.name for character in self.standing.get(point, [])]

        column, row = point[0] - self.columns.start, point[1] - self.rows.start
        position = f'transform="translate({column * CELL} {row * CELL})"'
        if self.link is None or not (square or self.holes):
            return f"<g {position}>{''.join(art)}</g>"
        current = ' aria-current="true"' if label == self.chosen else ""
        link = format_html('href="{}" data-square="{}" data-at="{},{}"', self.link(label), label, column, row)
        title = format_html("<title>{}</title>", ", ".join(filter(None, [label, *said])))
        return f"<a {position} {link}{current}>{title}{''.join(art)}</a>"

    def tokens(self, point: grid.Point) -> Iterator[str]:
        here = self.standing.get(point, [])
        spots = [(24, 33)] if len(here) == 1 else [(13, 37), (34, 37), (23, 22), (38, 19)]
        for place, (character, (x, y)) in enumerate(zip(here, spots, strict=False)):
            crowd = place == MOST_TOKENS and len(here) > len(spots)
            if crowd:
                yield token(character, x, y, f"+{len(here) - MOST_TOKENS}")
            else:
                yield token(character, x, y, portrait=self.portraits.get(character.id, ""))

    def cells(self) -> str:
        return "".join(self.cell(point, self.squares.get(point)) for point in self.points)

    def svg(self, width: int, height: int, body: str) -> SafeString:
        size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        font = f'font-family="sans-serif" font-size="12" fill="{INK}"'
        return mark_safe(f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>{definitions()}{body}</svg>')

    def on_page(self) -> SafeString:
        return self.svg(len(self.columns) * CELL, len(self.rows) * CELL, self.cells())

    def key(self) -> list[tuple[str, str]]:
        """The art and the name of each terrain and mark that is on the map."""
        known = [square for square in self.world.squares if isinstance(square, KnownSquare)]
        shown = {square.terrain for square in known} | {mark for square in known for mark in marks(square)}
        shown |= {*self.reach.values(), *("hole" for point in self.points if point not in self.squares)}
        tiles = TERRAINS | WAYS | {"hole": _("no way through")}
        key = [(f'<g transform="scale(.42)">{use(art)}</g>', str(name)) for art, name in tiles.items() if art in shown]
        return key + [(use(mark, 5, 4), str(name)) for mark, name in MARKS.items() if mark in shown]

    def legend(self) -> SafeString:
        item = '<li><svg viewBox="0 0 20 20" aria-hidden="true">{}</svg>{}</li>'
        return format_html_join("", item, ((mark_safe(art), name) for art, name in self.key()))

    def document(self, title: str) -> str:
        """A standalone SVG with a title, a legend and names, for a forum post."""
        lines = [
            (token(character, 10, 10), f"{character.name} — {grid.label(point)}")
            for point, characters in self.standing.items()
            for character in characters
        ]
        named = [square for square in self.world.squares if isinstance(square, KnownSquare) and square.name]
        lines += [("", f"{square.label} — {square.name}") for square in named] + self.key()
        top = len(self.rows) * CELL + 44
        width, height = max(len(self.columns) * CELL, 360), top + len(lines) * LEGEND_LINE + 8
        body = f'<rect width="{width}" height="{height}" fill="{PAPER}"/>'
        body += format_html('<text x="8" y="23" font-size="16" font-weight="700">{}</text>', title)
        body += f'<g transform="translate(0 34)">{self.cells()}</g>'
        for number, (art, text) in enumerate(lines):
            words = format_html('<text x="28" y="15" font-size="13">{}</text>', text)
            body += f'<g transform="translate(8 {top + number * LEGEND_LINE})">{art}{words}</g>'
        # XML forbids these two characters, even escaped.
        return re.sub("[\ufffe\uffff]", "", self.svg(width, height, body))
