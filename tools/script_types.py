"""Write the types of the pages' scripts from the Python structs: python -m tools.script_types build/box.d.ts

`State` is what /api/state gives, and `Command` is what /api/command takes. Every struct in the state is declared
too, as `Cards.Hand` if a game owns it and as `Box.Question` otherwise.
"""

import json
import sys
from pathlib import Path

from msgspec import inspect

from stakelight.core import shapes
from stakelight.web.replies import Refusal
from stakelight.web.snapshot import snapshot_type

PLAIN: dict[type[inspect.Type], str] = {
    inspect.AnyType: "unknown",
    inspect.CustomType: "unknown",
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BytesType: "string",
}


class Writer:
    """Spells types in TypeScript. What is `sent` to the box may leave out the fields that have defaults."""

    def __init__(self) -> None:
        self.declarations: list[str] = []
        self._names: dict[type, str] = {}

    def of(self, annotation: object, sent: bool = False) -> str:
        return self._spell(inspect.type_info(annotation), sent)

    def _spell(self, kind: inspect.Type, sent: bool) -> str:
        match kind:
            case inspect.Metadata():
                return self._spell(kind.type, sent)
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case inspect.UnionType():
                return " | ".join(self._spell(own, sent) for own in kind.types)
            case inspect.CollectionType():
                return f"Array<{self._spell(kind.item_type, sent)}>"
            case inspect.TupleType():
                items = [self._spell(own, sent) for own in kind.item_types]
                return f"Array<{' | '.join(dict.fromkeys(items))}>" if sent else f"[{', '.join(items)}]"
            case inspect.DictType():
                return f"Record<{self._spell(kind.key_type, sent)}, {self._spell(kind.value_type, sent)}>"
            case inspect.StructType() | inspect.DataclassType() | inspect.TypedDictType():
                return self._fields(kind, sent) if sent else self._declared(kind)
        return PLAIN[type(kind)]

    def _fields(self, kind: inspect.StructType | inspect.DataclassType | inspect.TypedDictType, sent: bool) -> str:
        fields = [
            f"{json.dumps(own.encode_name)}{'?' if sent and not own.required else ''}: {self._spell(own.type, sent)}"
            for own in kind.fields
        ]
        if isinstance(kind, inspect.StructType) and kind.tag_field:
            fields.append(f"{kind.tag_field}: {json.dumps(kind.tag)}")
        return f"{{ {'; '.join(fields)} }}"

    def _declared(self, kind: inspect.StructType | inspect.DataclassType | inspect.TypedDictType) -> str:
        if kind.cls not in self._names:
            package = kind.cls.__module__.split(".")
            space = package[2].capitalize() if package[1:2] == ["games"] else "Box"
            name = kind.cls.__name__
            while f"{space}.{name}" in self._names.values():
                name += "_"
            self._names[kind.cls] = f"{space}.{name}"
            self.declarations.append(f"declare namespace {space} {{ interface {name} {self._fields(kind, False)} }}")
        return self._names[kind.cls]


def script_types() -> str:
    writer = Writer()
    aliases = {
        "State": writer.of(snapshot_type()),
        "Command": writer.of(shapes.union(shapes.commands().values()), sent=True),
        "RefusalBody": writer.of(Refusal),
    }
    lines = [*writer.declarations, *(f"type {name} = {spelt};" for name, spelt in aliases.items())]
    return "\n".join(["// Written by tools/script_types.py.", *lines, ""])


if __name__ == "__main__":
    file = Path(sys.argv[1])
    file.parent.mkdir(exist_ok=True)
    file.write_text(script_types(), "utf-8")
