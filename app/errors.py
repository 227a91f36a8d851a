"""The one error that users see."""


class Refusal(Exception):
    """Something can't be done. `key` names a message in data/text, which gives the cause and the cure.

    It holds no language: whoever shows it picks one. Subclasses differ by their HTTP status.
    """

    status = 422

    def __init__(self, key: str, /, **values: str | float) -> None:
        super().__init__(key)
        self.key = key
        self.values = values


class Malformed(Refusal):
    status = 400


class Forbidden(Refusal):
    status = 403


class Missing(Refusal):
    status = 404


class Gone(Refusal):
    status = 410


class TooLarge(Refusal):
    status = 413


class Busy(Refusal):
    """Carries `seconds`, the wait before trying again."""

    status = 429


class Unsupported(Refusal):
    status = 501


class Full(Refusal):
    status = 507
