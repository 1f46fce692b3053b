"""What the launcher tells each server. It goes through a pipe, so no token is in a command line."""

from typing import Literal

from ledger.records import Frozen

FILE_VARIABLE = "CAMPAIGN_LEDGER_FILE"
READY = "ready"

Role = Literal["gm", "players"]


class ServerSettings(Frozen):
    role: Role
    file: str
    address: str
    port: int
    token: str
    language: str
    title: str
