"""An SVG as a drawing program saved it, reduced to the shapes that SDL draws. Nothing else is kept."""

import math
import re
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from .text import decode_text

_SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
_GRADIENTS = ("linearGradient", "radialGradient")
_GROUPS = ("svg", "g", "a", "switch")
_UNDRAWN = {
    "text": "text",
    "image": "images",
    "use": "clones",
    "mask": "masks",
    "clipPath": "clipping",
    "filter": "filters",
    "pattern": "patterns",
}
_GEOMETRY = "d x y width height rx ry cx cy r fx fy x1 y1 x2 y2 points transform id class offset"
_ATTRIBUTES = (*_GEOMETRY.split(), "gradientUnits", "gradientTransform", "spreadMethod")
_STYLES = (
    *("fill", "fill-opacity", "fill-rule", "opacity", "display", "stop-color", "stop-opacity", "stroke"),
    *("stroke-width", "stroke-opacity", "stroke-linecap", "stroke-linejoin", "stroke-miterlimit"),
)
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_MOST_ELEMENTS, _MOST_RULES, _DEEPEST = 5000, 500, 40
_NOT_SVG = "it is neither a PNG nor an SVG, or it is damaged"


class PlainSvg(NamedTuple):
    root: Element  # with no namespaces
    document: bytes  # which this leaves as it is
    box: tuple[float, float, float, float]
    left_out: tuple[str, ...]


def plain_svg(data: bytes) -> PlainSvg:
    """Raises ValueError, with the cause."""
    try:
        text = decode_text(data).lstrip("\ufeff \t\r\n")
    except ValueError:
        raise ValueError(_NOT_SVG) from None
    if text.count("<") - text.count("</") > _MOST_ELEMENTS:
        raise ValueError(f"it is past the limit of {_MOST_ELEMENTS:,} elements; export it as a PNG")
    # Illustrator names its namespaces by entities, but one that holds another could swell without end.
    if "<!ENTITY" in re.sub(r'<!ENTITY\s+\w+\s+"[^"&<%]{0,200}">', "", text) or text.count("&") > 1000:
        raise ValueError("it has XML entities; save it as a plain SVG")
    try:
        root = ElementTree.fromstring(text)
    except ElementTree.ParseError:
        raise ValueError(_NOT_SVG) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    if root.tag != "svg":
        raise ValueError(_NOT_SVG)
    box, classes = _view_box(root), _class_styles(root)
    plain = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=" ".join(map(repr, box)))
    gradients = {each.get("id"): each for each in root.iter() if each.tag in _GRADIENTS}
    plain.extend(_gradient(each, gradients, classes) for each in gradients.values())
    shapes = _shapes(root, classes, 0)
    shapes.attrib = {key: value for key, value in shapes.attrib.items() if key in _STYLES}
    plain.extend([shapes] if shapes.attrib else list(shapes))
    if not any(each.tag in _SHAPES and each.get("r") != "0" for each in plain.iter()):
        raise ValueError("it has no shapes that can be drawn; export it as a PNG")
    left_out = [_UNDRAWN[each.tag] for each in root.iter() if each.tag in _UNDRAWN]
    left_out += ["dashes"] * bool(re.search(r"stroke-dasharray\W+\d", text))
    return PlainSvg(plain, ElementTree.tostring(plain), box, tuple(dict.fromkeys(left_out)))


def _view_box(root: Element) -> tuple[float, float, float, float]:
    def pixels(key: str) -> float:
        length = root.get(key, "").strip()
        number = length.rstrip("ptxcinm")
        return float(number) * _PIXELS[length[len(number) :]]

    try:
        given = root.get("viewBox", "").replace(",", " ").split()
        left, top, width, height = map(float, given) if given else (0, 0, pixels("width"), pixels("height"))
    except (ValueError, KeyError):
        raise ValueError("it has no size; give it a viewBox") from None
    if not (math.isfinite(left + top) and all(0.01 <= each <= 1e6 for each in (width, height))):
        raise ValueError("its viewBox has no usable size")
    return float(left), float(top), width, height


def _class_styles(root: Element) -> dict[str, dict[str, str]]:
    """Illustrator keeps its colours in rules such as `.st0{fill:#3fa7ff}`."""
    classes: dict[str, dict[str, str]] = {}
    for rule in "".join(each.text or "" for each in root.iter("style")).split("}")[:_MOST_RULES]:
        selectors, _, declarations = rule.partition("{")
        styles = _declared(declarations)
        for name in re.findall(r"\.([\w-]+)", selectors):
            classes.setdefault(name, {}).update(styles)
    return classes


def _declared(style: str) -> dict[str, str]:
    pairs = (each.partition(":") for each in style.split(";"))
    return {key.strip(): value.strip()[:60] for key, _, value in pairs if key.strip() in _STYLES}


def _copy(element: Element, tag: str, classes: dict[str, dict[str, str]]) -> Element:
    attributes = {key: value for key, value in element.attrib.items() if key in (*_ATTRIBUTES, *_STYLES)}
    for name in element.get("class", "").split():
        attributes |= classes.get(name, {})
    return Element(tag, attributes | _declared(element.get("style", "")))


def _shapes(element: Element, classes: dict[str, dict[str, str]], depth: int) -> Element:
    if depth > _DEEPEST:
        raise ValueError(f"its groups are nested more than {_DEEPEST} deep")
    if element.tag in _SHAPES:
        return _copy(element, element.tag, classes)
    group = _copy(element, "g", classes)
    group.extend([_shapes(each, classes, depth + 1) for each in element if each.tag in (*_SHAPES, *_GROUPS)])
    return group


def _gradient(
    element: Element, gradients: dict[str | None, Element], classes: dict[str, dict[str, str]]
) -> Element:
    """Inkscape keeps a gradient's stops in another, which it refers to."""
    link = next((value for key, value in element.attrib.items() if key.endswith("href")), "")
    holder = element if len(element) else gradients.get(link.removeprefix("#"), element)
    gradient = _copy(element, element.tag, classes)
    gradient.extend(_copy(stop, "stop", classes) for stop in holder.findall("stop")[:32])
    return gradient
