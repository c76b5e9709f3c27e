"""Clearing a deleted history out of a table, a little at a time, so that no move waits for long."""

from skipbo._store import erasing, listing, log, people
from skipbo._store.database import Transaction
from skipbo._tables.commands.erasing import Erased
from skipbo._tables.errors import DamagedError, MissingError

_ENTRIES_AT_A_TIME = 1000


def clear_some(store: Transaction, code: str) -> bool:
    """True once the table is clear."""
    people.take_turns(store)
    erased = Erased(*erasing.marked(store, code))
    if not any(erased):
        return True
    if erasing.erase_rounds(store, code) or log.drop_old_entries(store, code, _ENTRIES_AT_A_TIME):
        return False
    _clear_log(store, code, erased)
    erasing.unmark(store, *erased)
    return True


def _clear_log(store: Transaction, code: str, erased: Erased) -> None:
    last_kept = erasing.last_round_kept(store, code)
    try:
        table = log.load(store, code)
    except (DamagedError, MissingError):
        table = None
    if last_kept is None and not (table and erased.is_in_use(table)):
        log.delete(store, [code])
    elif table is None:
        erasing.blank(store, code)  # The names may be anywhere in it.
    else:
        for entry in erased.last_entries(table, round_is_kept=last_kept == table.deal):
            log.append(store, [change := log.Change.of(table, entry, table.at)])
            table = change.table
        log.drop_old_entries(store, code, None)
        log.rewrite(store, code, erased.scrubbed)
        listing.rebuild(store, log.load(store, code))
