"""The pictures behind the portraits in a View."""

import re
from collections.abc import Iterable

from campaigns.views.models import SheetView
from ledger.history import History
from rules.core.addresses import is_picture
from rules.core.portraits import PictureKept


def pictures_of(history: History, sheets: Iterable[SheetView]) -> dict[str, str]:
    named = {sheet.display.portrait for sheet in sheets}
    kept = {key: history.first_fact(key) for key in named if re.fullmatch(r"picture-\w+", key)}
    return {
        key: fact.picture
        for key, fact in sorted(kept.items())
        if isinstance(fact, PictureKept) and is_picture(fact.picture)
    }
