"""Reads the parameter structs out of the Rust sources.

Run it to refresh the help of the Python keywords after a doc comment has changed.
"""

import json
import re
from pathlib import Path

CRATES = Path(__file__).resolve().parents[2]
HELP_FILE = CRATES / "python/python/entrograph/_help.json"
FIELD = re.compile(r"((?:^ +///.*\n)+)((?:^ +#\[.*\n)*) +pub (\w+): (.+),$", re.M)


def _items(kind):
    for path in sorted(CRATES.glob("*/src/**/*.rs")):
        crate = path.relative_to(CRATES).parts[0]
        for name, body in re.findall(
            rf"^pub {kind} (\w+) \{{\n(.*?)^\}}", path.read_text("utf-8"), re.M | re.S
        ):
            yield crate, name, body


def _plain(doc):
    text = " ".join(line.strip().removeprefix("///").strip() for line in doc.splitlines())
    return re.sub(r"\[(`.*?`)\](\(.*?\))?", r"\1", text)


def structs():
    """Each parameter struct's fields, as (type, help, whether it is flattened)."""
    return {
        f"{crate}::{name}": {
            field: (kind, _plain(doc), "flatten" in attributes)
            for doc, attributes, field, kind in FIELD.findall(body)
        }
        for crate, name, body in _items("struct")
        if name.endswith(("Params", "Extras")) and name != "WindowParams"
    }


def enums():
    """Each enum's variants, as serde spells them."""
    return {
        name: {
            re.sub(r"(?<=.)([A-Z])", r"_\1", variant).lower()
            for variant in re.findall(r"^ +([A-Z]\w*),$", body, re.M)
        }
        for _, name, body in _items("enum")
    }


def path_of(name, known):
    """The one struct called `name`."""
    (path,) = (path for path in known if path.endswith(f"::{name}"))
    return path


def help_text():
    known = structs()
    document = {
        struct: {
            field: {"flatten": path_of(kind, known)} if is_flat else text
            for field, (kind, text, is_flat) in fields.items()
        }
        for struct, fields in known.items()
    }
    return json.dumps(document, indent=1) + "\n"


if __name__ == "__main__":
    HELP_FILE.write_text(help_text())
