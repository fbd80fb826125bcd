"""The two ways in which an order or a file can be turned down."""


class BadInput(ValueError):
    """Malformed input. The message is written for the GM and names the place and the cause."""


class Refusal(Exception):
    """A well-formed order that the rules forbid. The GM can overrule it unless it is `final`."""

    def __init__(self, reason: str, *, final: bool = False) -> None:
        super().__init__(reason)
        self.reason = reason
        self.final = final
