"""The pages' access keys. They are kept in the user's configuration folder, never in a campaign."""

import hashlib
import os
import secrets
from contextlib import suppress

import platformdirs

from apps.settings import Role

_LENGTH = 32


def key_for(campaign_id: str, role: Role) -> str:
    """The same at every start, so that links keep working; a passing one if it cannot be kept."""
    folder = platformdirs.user_config_path("campaign-ledger", appauthor=False) / "keys"
    file = folder / f"{hashlib.sha256(campaign_id.encode()).hexdigest()[:32]}.{role}"
    with suppress(OSError, ValueError):
        if len(kept := file.read_text(encoding="ascii")) == _LENGTH and kept.isalnum():
            return kept
    key = secrets.token_hex(_LENGTH // 2)
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as opened:
            opened.write(key)
    return key
