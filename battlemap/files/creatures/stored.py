"""A table of keys in another tool's file, from which a reader takes its values."""

from battlemap.files.creatures.figures.values import shown, whole
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.system import Json

_MOST_NUMBER = 1_000_000


class Stored:
    """Finds values by their nested keys. One of the wrong kind counts as blank, and is remarked on."""

    __slots__ = ("remarks", "values")

    def __init__(self, values: Json, remarks: list[str] | None = None) -> None:
        self.values, self.remarks = values, [] if remarks is None else remarks

    def __bool__(self) -> bool:
        return bool(self.values)

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def get(self, *keys: str) -> object:
        """Return a value as the file has it, or None if it is missing."""
        value: object = self.values
        outer = ""
        for key in keys:
            if type(value) is not dict:
                self.leave_out(outer, value)
                return None
            if (value := value.get(key)) is None:
                return None
            outer = key
        return value

    def table(self, *keys: str) -> "Stored":
        if type(value := self.get(*keys)) is dict:
            return Stored(value, self.remarks)
        self.leave_out(keys[-1], value)
        return Stored({}, self.remarks)

    def entries(self, *keys: str) -> list[object]:
        """Return a list, whatever it holds."""
        if type(value := self.get(*keys)) is list:
            return value
        self.leave_out(keys[-1], value)
        return []

    def tables(self, *keys: str) -> list["Stored"]:
        listed = self.entries(*keys)
        for each in listed:
            if type(each) is not dict:
                self.leave_out(keys[-1], each)
        return [Stored(each, self.remarks) for each in listed if type(each) is dict]

    def text(self, *keys: str) -> str:
        if type(value := self.get(*keys)) is str:
            return value
        self.leave_out(keys[-1], value)
        return ""

    def texts(self, *keys: str) -> list[str]:
        """Return a list of texts, or one text as a list."""
        listed = value if type(value := self.get(*keys)) is list else [value]
        for each in listed:
            if type(each) is not str:
                self.leave_out(keys[-1], each)
        return [each for each in listed if type(each) is str and each]

    def names(self, *keys: str) -> list[str]:
        """Return a list of texts as `texts` does, where any of them may be a table with a name or a key."""
        listed = value if type(value := self.get(*keys)) is list else [value]
        named = [
            each.get("name") or each.get("key") or each if type(each) is dict else each for each in listed
        ]
        return Stored({keys[-1]: named}, self.remarks).texts(keys[-1])

    def number(self, *keys: str) -> int | None:
        try:
            if (number := whole(value := self.get(*keys), "")) is None or abs(number) <= _MOST_NUMBER:
                return number
        except BadInput:
            pass
        self.leave_out(keys[-1], value)
        return None

    def flag(self, *keys: str) -> bool:
        if (value := self.get(*keys)) not in (True, False):
            self.leave_out(keys[-1], value)
        return value in (True,)

    def leave_out(self, key: str, value: object) -> None:
        """Remark on a value that cannot be used, unless it is blank."""
        if value:
            self.remarks.append(f'its "{shown(key)}" of "{shown(value)}" cannot be read, so it is left out')
