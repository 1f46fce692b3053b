"""The backups that are kept without being asked for."""

import hashlib
import logging
import os
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from campaigns.connection import Connection
from ledger.audit import is_intact, no_progress
from ledger.errors import LedgerError
from ledger.sqlite import File
from rules.core.text import _

KEPT = 10
DAYS_KEPT = MONTHS_KEPT = 6
"""Ten may all be of one evening, so the last of each recent day and month of play stays too."""
FOLDER_VARIABLE = "CAMPAIGN_BACKUPS"
_DAMAGED = "damaged.campaign"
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
        if any(folder.glob(f"*-{state}.campaign")):
            return
        copy = folder / f"{datetime.now(UTC):%Y-%m-%dT%H%M%S.%f}Z-{state}.campaign"
        connection.ledger.back_up(copy, no_progress)
        if _is_intact(copy):
            for old in _spare(sorted(folder.glob(_PATTERN))):
                old.unlink(missing_ok=True)
            return
        copy.replace(folder / _DAMAGED)
        warning = _(
            "The automatic backup is damaged, so the campaign may be too. "
            "Run “campaign verify”. The earlier backups are all kept, in {folder}.",
            folder=str(folder),
        )
    except (OSError, LedgerError) as error:
        warning = _("The automatic backup failed: {detail}", detail=str(error))
    logging.getLogger(__name__).warning(connection.voice().say(warning))


def _is_intact(copy: Path) -> bool:
    with closing(File(copy).open(read_only=True)) as store:
        return is_intact(store)


def _spare(backups: list[Path]) -> set[Path]:
    """Of those given, oldest first, the ones that need not be kept."""
    kept = set(backups[-KEPT:])
    for prefix, count in ((len("yyyy-mm-dd"), DAYS_KEPT), (len("yyyy-mm"), MONTHS_KEPT)):
        last_of_each = {each.name[:prefix]: each for each in backups}
        kept.update(list(last_of_each.values())[-count:])
    return set(backups) - kept
