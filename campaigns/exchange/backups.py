"""The backups that are kept without being asked for."""

import hashlib
import logging
import os
from datetime import UTC, datetime
from pathlib import Path

from campaigns.connection import Connection
from ledger.audit import no_progress
from ledger.errors import LedgerError
from rules.core.text import _

KEPT = 10
FOLDER_VARIABLE = "CAMPAIGN_BACKUPS"
_PATTERN = "????-??-??T??????.??????Z-????????.campaign"


def folder_of(connection: Connection) -> Path:
    """One for each copy of a campaign, so that a restored one does not rotate the other's away."""
    import platformdirs

    base = platformdirs.user_data_path("campaign-ledger", appauthor=False) / "backups"
    location = connection.location
    identity = os.fsencode(f"{connection.ledger.header.id} {location.address}")
    name = f"{location.name[:100]}-{hashlib.sha256(identity).hexdigest()[:8]}"
    return Path(os.environ.get(FOLDER_VARIABLE) or base, name)


def keep_one(connection: Connection) -> None:
    """Adds one unless nothing has changed. A failure is a warning: the entries have landed."""
    if not connection.keeps_backups:
        return
    try:
        folder, state = folder_of(connection), connection.ledger.present().checksum[:8]
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not any(folder.glob(f"*-{state}.campaign")):
            name = f"{datetime.now(UTC):%Y-%m-%dT%H%M%S.%f}Z-{state}.campaign"
            connection.ledger.back_up(folder / name, no_progress)
            for old in sorted(folder.glob(_PATTERN))[:-KEPT]:
                old.unlink()
    except (OSError, LedgerError) as error:
        warning = _("The automatic backup failed: {detail}", detail=str(error))
        logging.getLogger(__name__).warning(connection.voice().say(warning))
