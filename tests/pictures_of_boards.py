"""Draws boards as other programs might, with Pillow alone, and spoils pictures as phones and scanners do."""

import io
from itertools import product
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from solver.board.model import Layer, beside, cell_of, is_gap

PASTELS = "#bba3e2 #ffc992 #96beff #b3dfa0 #dfdfdf #ff7b60 #e6f388 #b9b29e #dfa0bf #a3d2d8 #62efea".split()  # noqa: SIM905
FINE = 3  # drawn so many times larger, and then reduced


class Look(NamedTuple):
    """Lengths are in cells, but for `side`."""

    side: int = 48
    font: str | None = None
    size: float = 0.65
    paper: str = "white"
    ink: str = "black"
    ruling: str = "#999999"
    thin: float = 0.025
    thick: float = 0.09
    grid: str = ""  # lines, dashes or dots; by default as the puzzle declares
    frame: bool = True
    radius: float = 0.36
    discs: bool = False  # numbers are white on black discs
    colours: bool = False  # for rooms


def drawn(board, look):
    side = FINE * look.side
    picture = Image.new("RGB", ((board.width + 1) * side, (board.height + 1) * side), look.paper)
    pen, style = ImageDraw.Draw(picture), look.grid or board.declared.style("grid")
    font = ImageFont.truetype(look.font, look.size * side) if look.font else ImageFont.load_default(look.size * side)

    def box(spot, across, down):
        y, x = ((place + 1) * side / 2 for place in spot)
        return x - across * side, y - down * side, x + across * side - 1, y + down * side - 1

    def line(gap, width, colour, length=1, shift=0):
        along, spot = length / 2 + width / 2 * (length == 1), np.add(gap, 2 * shift * np.remainder(gap, 2))
        pen.rectangle(box(spot, width / 2, along) if gap[0] % 2 else box(spot, along, width / 2), colour)

    spots = list(product(range(2 * board.height + 1), range(2 * board.width + 1)))
    rooms = board.rooms if board.layer(Layer.BORDER) else board.boxes
    for cell, room in rooms.items() if look.colours else ():
        colour = PASTELS[sorted(set(rooms.values())).index(room) % len(PASTELS)]
        pen.rectangle(box((2 * cell[0] + 1, 2 * cell[1] + 1), 0.5, 0.5), colour)
    for mark in board.layer(Layer.BLOCK):
        pen.rectangle(box(mark.spot, 0.5, 0.5), "#808080")
    for spot in spots:
        if style == "dots" and spot[0] % 2 == spot[1] % 2 == 0:
            pen.ellipse(box(spot, look.thick * 0.8, look.thick * 0.8), look.ink)
        elif style != "dots" and is_gap(spot) and (look.frame or board.floors_beside(spot) == 2):
            for length, shift in [(0.1, at / 5) for at in range(-2, 3)] if style == "dashes" else [(1, 0)]:
                line(spot, look.thin, look.ruling, length, shift)
    for gap in filter(is_gap, spots):
        inside = board.floors_beside(gap) == 2
        parted = inside and len({rooms.get(cell_of(cell)) for cell in beside(gap)}) == 2
        if parted or (board.is_wall(gap) and (inside or board.declared.doors or (look.frame and style != "dots"))):
            line(gap, look.thick, look.ink)
    for _, spot, text, _ in board.layer(Layer.CLUE):
        symbol, ink = getattr(board.declared.look("clues", text), "symbol", ""), look.ink
        if symbol.endswith("-circle"):
            pen.ellipse(box(spot, look.radius, look.radius), symbol.removesuffix("-circle"), ink, side // 22)
            continue
        if symbol == "black":
            pen.rectangle(box(spot, 0.5, 0.5), look.ink)
        if symbol == "circled":
            pen.ellipse(box(spot, look.radius, look.radius), ink if look.discs else look.paper, ink, side // 22)
        fitted = font.font_variant(size=side * look.radius * 1.1) if symbol == "circled" else font
        ink = look.paper if symbol == "black" or (symbol and look.discs) else ink
        pen.text(np.add(box(spot, 0, 0)[:2], (0, 0.36 * fitted.size)).tolist(), text.strip("x"), ink, fitted, "ms")
    return picture.reduce(FINE)


def among_other_things(picture, paper="white", ink="black"):
    """As on a phone: a title, a card, a caption and a row of keys."""
    width, height = picture.size
    page = Image.new("RGB", (width + 60, height + 420), paper)
    pen = ImageDraw.Draw(page)
    page.paste(picture, (30, 130))
    pen.rectangle((0, 0, page.width, 60), "#0a66c2")
    pen.text((20, 15), "12:08  Daily puzzle no. 1080", "white", font_size=26)
    pen.text((30, 90), "Time 0:36    Mistakes 0/3", ink, font_size=22)
    pen.rounded_rectangle((12, 75, page.width - 12, page.height - 12), 14, outline="#888888", width=2)
    pen.text((30, height + 140), "Fill the grid, and use each of 1 to 9 once.\nTap to mark.", ink, font_size=20)
    for key, (top, left) in enumerate(product((height + 230, height + 300), range(30, min(width, 330), 62))):
        pen.rounded_rectangle((left, top, left + 54, top + 54), 8, outline=ink, width=2)
        pen.text((left + 27, top + 27), str(key), ink, anchor="mm", font_size=30)
    return page


def compressed(picture, scale=1.0, quality=60):
    stream = io.BytesIO()
    size = round(picture.width * scale), round(picture.height * scale)
    picture.convert("RGB").resize(size, Image.Resampling.LANCZOS).save(stream, "JPEG", quality=quality)
    return Image.open(stream)


def scanned(picture, degrees):
    turned = picture.convert("L").rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    noise = np.random.RandomState(0).normal(0, 4, turned.size[::-1])
    return Image.fromarray((np.asarray(turned) * 0.85 + 20 + noise).clip(0, 255).astype(np.uint8))


def with_keys_below(picture, board, side, gap):
    """One more row of cells, as large as the grid's and in line with them, but a gap away from it."""
    page = Image.new("RGB", (picture.width, picture.height + 2 * side), "white")
    page.paste(picture)
    pen, top = ImageDraw.Draw(page), (board.height + 0.5 + gap) * side
    for column in range(board.width):
        pen.rectangle(((column + 0.5) * side, top, (column + 1.5) * side, top + side), outline="black", width=1)
    return page


def photographed(picture, degrees=0, slant=0.08, blur=1.2, seed=0):
    """On yellowish paper that lies on a table, at a slant, half in shadow and out of focus."""
    paper = ImageOps.expand(picture.convert("RGB"), 30, "white")
    width, height = paper.size
    corners = -slant * width, -20, 0, height, width, (1 + slant / 2) * height, (1 + slant) * width, 0
    paper = paper.transform(paper.size, Image.Transform.QUAD, corners, Image.Resampling.BICUBIC, fillcolor="#604830")
    paper = paper.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="#604830")
    down, across = np.indices(paper.size[::-1]) / paper.width
    light = 0.9 - 0.2 * down - 0.3 / (1 + np.exp(25 * (0.7 - across - 0.3 * down)))
    pixels = (np.asarray(paper.filter(ImageFilter.GaussianBlur(blur))) * 0.85 + 30) * light[..., None] * (1, 0.96, 0.85)
    pixels += np.random.RandomState(seed).normal(0, 3, pixels.shape)
    return compressed(Image.fromarray(pixels.clip(0, 255).astype(np.uint8)), quality=75)
