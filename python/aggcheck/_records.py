"""JSON values, with fields as attributes."""

from typing import Any

from ._errors import UndecidedError

_YES = {
    "yes",
    "dependent",
    "within-tolerance",
    "equivalent",
    "holds",
    "projective",
    "valid",
    "exact",
    "approximate",
}
_NO = {"no", "not-dependent", "different", "fails", "not-projective", "invalid"}

CLASSES = (
    "without_quantifiers",
    "with_quantifiers",
    "with_hidden",
    "with_order",
    "with_size_weights",
)
_ANSWERS = ("verdict", "matches_spec", "solvable", "result", *CLASSES)


class Answer(str):
    """A word such as `not-dependent`, which as a plain string would be true."""

    def __bool__(self) -> bool:
        if self not in _YES | _NO:
            raise UndecidedError(f"{self!r} is neither yes nor no")
        return self in _YES


class Record(dict[str, Any]):
    """A JSON object: a dict whose keys are attributes too."""

    def __getattr__(self, name: str) -> Any:
        try:
            value = self[name]
        except KeyError:
            raise AttributeError(f"no field {name!r}, only {', '.join(self)}") from None
        is_answer = name in _ANSWERS and isinstance(value, str)
        return Answer(value) if is_answer else value

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    @property
    def values(self) -> Any:
        """A counterexample has a field of this name. Elsewhere it is the method of a dict."""
        field = self.get("values")
        return field if isinstance(field, list) else super().values


class Row(Record):
    """A record whose keys are the columns of a table. Nested objects can still be looked up."""

    def __init__(self, record: Record) -> None:
        self._record = record
        for key, value in record.items():
            if not isinstance(value, dict):
                self[key] = value
                continue
            for part, cell in value.items():
                is_population = key == "sizes" and part not in record
                self[part if is_population else f"{key}_{part}"] = cell

    def __missing__(self, key: str) -> Any:
        return self._record[key]

    def __reduce__(self) -> tuple[Any, ...]:
        return Row, (self._record,)


def with_attributes(value: Any) -> Any:
    """The JSON value with a record for each object."""
    if isinstance(value, list):
        return [with_attributes(item) for item in value]
    if isinstance(value, dict):
        return Record({key: with_attributes(item) for key, item in value.items()})
    return value
