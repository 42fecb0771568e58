"""Pictures of boards."""

import html
import math
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass

from ._native import SVG_PIECES, Board, Move, Piece, SquareSet, svg_piece

SQUARE_SIZE = 45
MARGIN = 15

DEFAULT_COLORS = {
    "square light": "#eed9b6",
    "square dark": "#b48a64",
    "square light lastmove": "#e3e08a",
    "square dark lastmove": "#b9ad4e",
    "margin": "#333333",
    "coord": "#eeeeee",
    "arrow green": "#2e7d32aa",
    "arrow red": "#c62828aa",
    "arrow yellow": "#ef9a00aa",
    "arrow blue": "#1565c0aa",
}


@dataclass
class Arrow:
    """An arrow between two squares, or a ring on one. Its colour is green, red, yellow, blue, or any of CSS."""

    tail: int
    head: int
    _: KW_ONLY
    color: str = "green"


class SvgWrapper(str):
    """SVG that a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return self


def piece(piece: Piece, size: int | None = None) -> SvgWrapper:
    """One piece, `size` pixels wide."""
    return _picture(SQUARE_SIZE, size, [svg_piece(piece, 0, 0, SQUARE_SIZE)])


def board(
    board: Board | None = None,
    *,
    orientation: bool = True,
    flipped: bool = False,
    lastmove: Move | None = None,
    check: int | None = None,
    arrows: Iterable[Arrow | tuple[int, int]] = (),
    fill: Mapping[int, str] | None = None,
    squares: int | SquareSet | Iterable[int] | None = None,
    size: int | None = None,
    coordinates: bool = True,
    colors: Mapping[str, str] | None = None,
) -> SvgWrapper:
    """A board from the side of `orientation`, `size` pixels wide.

    `check` is a square to mark red, `fill` gives squares a colour, and `squares` get a cross. `colors` replaces some of
    DEFAULT_COLORS.
    """
    palette = {name: html.escape(color) for name, color in {**DEFAULT_COLORS, **(colors or {})}.items()}
    margin = MARGIN if coordinates else 0
    width = 8 * SQUARE_SIZE + 2 * margin

    def corner(square: int) -> tuple[int, int]:
        row, column = divmod(square ^ (56 if orientation != flipped else 7), 8)
        return margin + SQUARE_SIZE * column, margin + SQUARE_SIZE * row

    def centre(square: int) -> tuple[float, float]:
        x, y = corner(square)
        return x + SQUARE_SIZE / 2, y + SQUARE_SIZE / 2

    def paint(square: int, color: str) -> str:
        x, y = corner(square)
        return f'<rect x="{x}" y="{y}" width="{SQUARE_SIZE}" height="{SQUARE_SIZE}" fill="{color}"/>'

    elements = [f'<rect width="{width}" height="{width}" fill="{palette["margin"]}"/>']
    moved = (lastmove.from_square, lastmove.to_square) if lastmove else ()
    for square in range(64):
        shade = "light" if (square + square // 8) % 2 else "dark"
        elements.append(paint(square, palette[f"square {shade}{' lastmove' if square in moved else ''}"]))
    elements += [paint(square, html.escape(color)) for square, color in (fill or {}).items()]
    if check is not None:
        elements.append('<circle cx="{}" cy="{}" r="21" fill="#e5393599"/>'.format(*centre(check)))
    for index in range(8 if coordinates else 0):
        x, y = centre(9 * index)
        elements.append(_label(x, width - margin / 2, "abcdefgh"[index], palette["coord"]))
        elements.append(_label(margin / 2, y, str(index + 1), palette["coord"]))
    if board is not None:
        elements += [svg_piece(piece, *corner(square), SQUARE_SIZE) for square, piece in board.piece_map().items()]
    for square in SquareSet(0 if squares is None else squares):
        elements.append('<path d="M{} {}m-9-9l18 18m0-18l-18 18" stroke="#222" stroke-width="3"/>'.format(*centre(square)))
    for given in arrows:
        arrow = given if isinstance(given, Arrow) else Arrow(*given)
        elements.append(_arrow(centre(arrow.tail), centre(arrow.head), palette.get(f"arrow {arrow.color}", html.escape(arrow.color))))
    return _picture(width, size, elements)


def _label(x: float, y: float, text: str, color: str) -> str:
    return f'<text x="{x}" y="{y + 4}" fill="{color}" font-size="11" font-family="sans-serif" text-anchor="middle">{text}</text>'


def _arrow(tail: tuple[float, float], head: tuple[float, float], color: str) -> str:
    if tail == head:
        return f'<circle cx="{head[0]}" cy="{head[1]}" r="20" fill="none" stroke="{color}" stroke-width="4"/>'
    angle = math.degrees(math.atan2(head[1] - tail[1], head[0] - tail[0]))
    shape = f"M0 4H{math.dist(tail, head) - 22:.1f}v9l22-13l-22-13v9H0z"
    return f'<path d="{shape}" transform="translate({tail[0]} {tail[1]}) rotate({angle:.1f})" fill="{color}"/>'


def _picture(width: int, size: int | None, elements: list[str]) -> SvgWrapper:
    pixels = int(size or width)
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {width}" width="{pixels}" height="{pixels}">'
    return SvgWrapper("\n".join([opening, SVG_PIECES, *elements, "</svg>"]))
