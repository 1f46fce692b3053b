"""What each page's notebook runs, in the kernel that Voilà starts for one viewer."""

import logging
import os
import sys
import traceback
from typing import Any
from urllib.parse import parse_qs

import ipywidgets
from IPython.core.getipython import get_ipython

from apps.settings import FILE_VARIABLE
from campaigns import Campaign, pages
from campaigns.language import CODES, Voice, user_language
from rules.core.text import _
from widgets import GmDashboard, PlayersDashboard
from widgets.parts import styled


def _language() -> str | None:
    asked = parse_qs(os.environ.get("QUERY_STRING", "")).get("lang", [""])[0]
    return asked if asked in CODES else None


def _keep_output_from_the_browser() -> None:
    """Prints and tracebacks would reach the page, displayed or not. The terminal gets them."""
    sys.stdout = sys.stderr = sys.__stderr__
    logging.basicConfig(stream=sys.__stderr__, level=logging.ERROR, force=True)
    shell: Any = get_ipython()
    shell.showtraceback = lambda *_arguments, **_options: traceback.print_exc()


def _page(dashboard: type[GmDashboard | PlayersDashboard], *, read_only: bool) -> ipywidgets.Widget:
    _keep_output_from_the_browser()
    try:
        campaign = Campaign.open(os.environ[FILE_VARIABLE], read_only=read_only)
        return dashboard(campaign, language=_language())
    except Exception:
        traceback.print_exc()
        text = Voice(_language() or user_language()).say(
            _("The campaign cannot be shown just now.")
        )
        notice = pages.fragment("notice", "en", text=text, kind="refused")
        return styled(ipywidgets.HTML(notice), "cl-board")


def gm_page() -> ipywidgets.Widget:
    return _page(GmDashboard, read_only=False)


def players_page() -> ipywidgets.Widget:
    return _page(PlayersDashboard, read_only=True)
