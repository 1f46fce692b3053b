"""What each page's notebook runs, in the kernel that Voilà starts for one viewer."""

import logging
import os
import sys
import traceback
from typing import Any
from urllib.parse import parse_qs

from IPython.core.getipython import get_ipython

from apps.settings import FILE_VARIABLE
from campaigns import Campaign
from campaigns.language import CODES
from widgets import GmDashboard, PlayersDashboard


def _language() -> str | None:
    asked = parse_qs(os.environ.get("QUERY_STRING", "")).get("lang", [""])[0]
    return asked if asked in CODES else None


def _keep_output_from_the_browser() -> None:
    """Prints and tracebacks travel to the page, displayed or not. They go to the terminal instead."""
    sys.stdout = sys.stderr = sys.__stderr__
    logging.basicConfig(stream=sys.__stderr__, force=True)
    shell: Any = get_ipython()
    shell.showtraceback = lambda *_arguments, **_options: traceback.print_exc()


def gm_page() -> GmDashboard:
    _keep_output_from_the_browser()
    return GmDashboard(Campaign.open(os.environ[FILE_VARIABLE]), language=_language())


def players_page() -> PlayersDashboard:
    _keep_output_from_the_browser()
    campaign = Campaign.open(os.environ[FILE_VARIABLE], read_only=True)
    return PlayersDashboard(campaign, language=_language())
