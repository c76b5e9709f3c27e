"""The server's log, on standard error. No request is logged, and no token, name or chat."""

import json
import logging
import traceback
from datetime import UTC, datetime
from typing import Any


class Lines(logging.Formatter):
    def formatException(self, ei: Any) -> str:  # noqa: N802
        """Where it failed and how, but not the error's words, which may quote a name or a token."""
        kind, _, where = ei
        return "".join([*traceback.format_tb(where), kind.__name__])


class JsonLines(Lines):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": record.getMessage(),
        }
        if table := getattr(record, "table", None):
            line["table"] = table
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line)


def start_logging(*, as_json: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines() if as_json else Lines("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("skipbo").setLevel(logging.INFO if as_json else logging.WARNING)
