"""The only code that opens a map's files. It reads ordinary files, within a budget, and never writes."""

import json
import os
import re
import stat
import warnings
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from PIL import Image

from dicemech.game.content.pack_folders import file_within, loosely
from dicemech.game.content.text import decode_text
from dicemech.game.content.tiled.from_json import json_to_xml
from dicemech.game.content.tiled.limits import MAX_IMAGE_SIDE, Budget
from dicemech.game.content.tiled.nodes import Node, quote
from dicemech.game.content.tiled.picture import ImageFile
from dicemech.game.errors import InputError

# Pillow reads more, but some of its other formats start outside programs.
IMAGE_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "TGA")
# All that Pillow raises for a damaged file.
IMAGE_ERRORS = (
    OSError,
    SyntaxError,
    ValueError,
    EOFError,
    IndexError,
    TypeError,
    Image.DecompressionBombError,
)

_LONGEST_PATH = 1024
_DECLARED_CODE_PAGE = re.compile(rb"""<\?xml[^>]{0,100}encoding=["'](?!utf)""", re.IGNORECASE)
_RESTORE = "Save it again from Tiled, or restore it from a backup."
_KINDS = {"map": ".tmx or .tmj", "tileset": ".tsx or .tsj", "template": ".tx or .tj"}


class Files:
    """The files of one map, each read once."""

    def __init__(self, pack: Path | None) -> None:
        """A map in a `pack` may refer to nothing outside it."""
        self._pack = pack
        self.budget = Budget()
        self._documents: dict[tuple[Path, str], Node] = {}
        self._image_sizes: dict[Path, tuple[int, int]] = {}
        self._found: dict[tuple[Path, str], Path] = {}
        self._listings: dict[Path, dict[str, str]] = {}

    def document(self, path: Path, kind: str, place: str) -> Node:
        """A map, tileset or template as XML, whether it was saved as XML or JSON."""
        if (path, kind) not in self._documents:
            size = _ordinary_size(path, place)
            self.budget.charge("bytes of map, tileset and template text", size, place)
            try:
                with path.open("rb") as file:
                    data = file.read(size)
            except OSError as error:
                raise _unreadable(place, error) from None
            root = Node(self._parse(data, kind, place), path, place)
            if root.element.tag != kind:
                found = root.element.tag
                cause = f"a {found}" if found in _KINDS else f"a {quote(found)} document"
                raise root.error(f"this is {cause}, not a {kind}", f"Choose a Tiled {kind} ({_KINDS[kind]}).")
            self._documents[path, kind] = root
        return self._documents[path, kind]

    def referred(self, node: Node, key: str, kind: str) -> Node:
        """The tileset or template that an attribute names."""
        return self.document(
            self._find(node, key, kind), kind, f"{node.place}, {kind} {quote(node.text(key))}"
        )

    def image(self, node: Node) -> ImageFile:
        """An `<image>` with its true size. No pixel is decoded."""
        if not node.text("source").strip():
            raise node.error("the image names no file", "Save the image as a PNG and choose it in Tiled.")
        path = self._find(node, "source", "image")
        if path not in self._image_sizes:
            self._image_sizes[path] = self._measure(path, node.at(f"image {quote(node.text('source'))}"))
        return ImageFile(str(path), *self._image_sizes[path], node.colour("trans"))

    def referred_to(self) -> list[Path]:
        return list(self._found.values())

    def _find(self, node: Node, key: str, kind: str) -> Path:
        reference = node.text(key)
        if (node.file, reference) not in self._found:
            self.budget.charge("files", 1, node.place)
            forward = reference.replace("\\", "/")
            if forward.startswith("//"):  # on Windows even looking at it would call that host
                raise node.error(
                    f"the {kind} {quote(reference)} is a network path", "Copy it beside the map."
                )
            folder = node.file.absolute().parent
            try:
                path = (
                    file_within(self._pack, folder, forward) if self._pack else self._search(folder, forward)
                )
            except InputError as error:
                raise InputError(f"{node.place}: the {kind} {error}") from None
            if path is None:
                raise node.error(
                    f"the {kind} {quote(reference)} is missing",
                    f"Put it at that path, from the folder of {node.file.name}, or locate it in Tiled.",
                )
            self._found[node.file, reference] = path
        return self._found[node.file, reference]

    def _search(self, folder: Path, reference: str) -> Path | None:
        """Follow a path as Windows and macOS would, ignoring letter case and how accents are composed."""
        if len(reference) > _LONGEST_PATH:
            return None
        try:
            # Tiled drops "folder/.." from the text without following links.
            wanted = Path(os.path.normpath(folder / reference))
            if wanted.exists():
                return wanted
            path = Path(wanted.anchor)
            for part in wanted.parts[1:]:
                path /= part if (path / part).exists() else self._listing(path)[loosely(part)]
        except (OSError, ValueError, KeyError):
            return None
        return path

    def _listing(self, folder: Path) -> dict[str, str]:
        if folder not in self._listings:
            self._listings[folder] = {loosely(path.name): path.name for path in sorted(folder.iterdir())}
        return self._listings[folder]

    def _parse(self, data: bytes, kind: str, place: str) -> Element:
        # An editor that saves a file in another encoding leaves Tiled's "UTF-8" in the declaration.
        encoding = None if _DECLARED_CODE_PAGE.match(data) and not data.isascii() else "utf-8"
        if encoding:
            data = _as_utf8(data, place)
        if data.startswith(b"<"):
            self.budget.charge("elements", data.count(b"<") - data.count(b"</"), place)
            self.budget.charge("values", data.count(b"=") * 5, place)  # an attribute costs more than a number
            return _parse_xml(data, encoding, place)
        if data.startswith(b"{"):
            self.budget.charge("elements", data.count(b"{") + data.count(b"["), place)
            self.budget.charge("values", data.count(b",") + data.count(b":") * 4, place)
            return _parse_json(data, kind, place)
        cause = "the file is neither XML nor JSON" if data else "the file is empty"
        raise InputError(f"{place}: {cause}. Save it from Tiled as {_KINDS[kind]}.")

    def _measure(self, path: Path, node: Node) -> tuple[int, int]:
        self.budget.charge("image bytes", _ordinary_size(path, node.place), node.place)
        try:
            with warnings.catch_warnings(action="ignore"), Image.open(path, formats=IMAGE_FORMATS) as image:
                width, height = image.size
                if max(width, height) > MAX_IMAGE_SIDE:
                    raise node.error(
                        f"the image is {width} x {height} pixels, and the limit is {MAX_IMAGE_SIDE:,} a side",
                        "Split it or scale it down.",
                    )
                self.budget.charge("image pixels", width * height, node.place)
                image.verify()
        except Image.DecompressionBombError:
            raise node.error("the image is far past the limit on image pixels", "Scale it down.") from None
        except IMAGE_ERRORS:
            raise node.error(
                f"the image is damaged or is not one of {', '.join(IMAGE_FORMATS)}", "Save it again as a PNG."
            ) from None
        return width, height


def _unreadable(place: str, error: OSError | ValueError) -> InputError:
    reason = getattr(error, "strerror", None) or "not a valid path"
    return InputError(f"{place}: the file cannot be read ({reason.lower()}). Check its path and permissions.")


def _ordinary_size(path: Path, place: str) -> int:
    """Opening a pipe would wait for ever, and a device may never end."""
    try:
        status = path.stat()
    except (OSError, ValueError) as error:
        raise _unreadable(place, error) from None
    if not stat.S_ISREG(status.st_mode):
        raise InputError(f"{place}: this is a folder, device or pipe. Choose an ordinary file.")
    return status.st_size


def _as_utf8(data: bytes, place: str) -> bytes:
    try:
        return decode_text(data).strip("\ufeff\x1a \t\r\n").encode()
    except ValueError:
        raise InputError(f"{place}: the file is not text. {_RESTORE}") from None


def _parse_xml(data: bytes, encoding: str | None, place: str) -> Element:
    """With no `encoding`, the parser follows the declaration."""

    def refuse_definitions(_name: str, _system: str | None, _public: str | None, has_subset: bool) -> None:
        if has_subset:
            raise InputError(
                f"{place}: XML entities and other definitions are not allowed. Remove the DOCTYPE."
            )

    # Bare expat expands no namespaces, which a hostile file could use to multiply its size.
    builder = TreeBuilder()
    parser = expat.ParserCreate(encoding)
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse_definitions
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        raise InputError(
            f"{place}, line {error.lineno}: the XML is damaged or cut short "
            f"({expat.ErrorString(error.code)}). {_RESTORE}"
        ) from None
    except (LookupError, ValueError):
        raise InputError(
            f"{place}: the encoding that it declares cannot be read. Save it as UTF-8."
        ) from None
    return builder.close()


def _parse_json(data: bytes, kind: str, place: str) -> Element:
    try:
        return json_to_xml(json.loads(data), kind)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{place}, line {error.lineno}: the JSON is damaged or cut short ({error.msg}). {_RESTORE}"
        ) from None
    except RecursionError:
        raise InputError(f"{place}: the JSON is nested too deeply. {_RESTORE}") from None
    except ValueError as error:
        raise InputError(f"{place}: the JSON is not a Tiled {kind} ({error}). {_RESTORE}") from None
