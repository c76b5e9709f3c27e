"""Why a table refuses something: a stable code for clients to translate, and a sentence."""

from json import JSONDecodeError

from skipbo._engine.errors import (
    IllegalMoveError,
    MoveTextError,
    PositionError,
    RecordError,
    RulesError,
    SkipBoError,
)


class TableError(Exception):
    """A refusal. Nothing has changed. The subclass says what kind, by the number that HTTP has for it."""

    status = 400

    def __init__(self, code: str, message: str, **params: object) -> None:
        super().__init__(message)
        self.code = code
        self.params = params


class TokenError(TableError):
    status = 401


class NotAllowedError(TableError):
    status = 403


class MissingError(TableError):
    status = 404


class ConflictError(TableError):
    status = 409  # The request does not fit the table as it is now.


class InvalidError(TableError):
    status = 422  # The request is wrong in itself, or is an illegal move.


class TooFastError(TableError):
    status = 429  # Its params have `retry_after`, in seconds.


class DamagedError(TableError):
    status = 500

    def __init__(self) -> None:
        super().__init__(
            "table_damaged", "This table's saved game is damaged. Other tables are not affected."
        )


class UnavailableError(TableError):
    status = 503

    def __init__(self) -> None:
        super().__init__(
            "storage_unavailable",
            "The game cannot be saved just now: the disk is full, or the database is locked or out of reach. "
            "Nothing is lost. Try again in a moment.",
        )


class StoreError(Exception):
    """The store cannot be opened or copied. The message is one line, for whoever runs the program."""


def bad_request(field: str, problem: str) -> InvalidError:
    return InvalidError("bad_request", f"{field}: {problem}.", field=field)


def not_found() -> MissingError:
    return MissingError("not_found", "There is nothing at this address.")


def no_such_table() -> MissingError:
    return MissingError("no_such_table", "There is no table with that code.")


def bad_token() -> TokenError:
    return TokenError("bad_token", "That token belongs to no seat at this table.")


def owners_seat() -> NotAllowedError:
    return NotAllowedError("owners_seat", "The seat of whoever opened the table cannot be taken from them.")


def invalid(error: SkipBoError) -> InvalidError:
    """One of the engine's errors, as a refusal."""
    match error:
        case IllegalMoveError():
            return InvalidError(error.code, f"{error}.", **error.params)
        case MoveTextError():
            return InvalidError("bad_move", f"{error}.")
        case PositionError():
            return InvalidError("bad_position", f"In the position, {error}.")
        case RecordError():
            return InvalidError(
                "bad_record", f"That is not a record of a round: {error}.", cause=_cause(error)
            )
    return InvalidError("bad_rules", f"In the rules, {error}.")


def _cause(error: RecordError) -> str:
    """What is wrong, as a word for clients to translate."""
    match error.__context__:
        case UnicodeDecodeError():
            return "encoding"
        case JSONDecodeError():
            return "json"
        case RulesError():
            return "rules"
        case IllegalMoveError() | MoveTextError():
            return "moves"
    return "newer" if "upgrade skipbo" in str(error) else "other"
