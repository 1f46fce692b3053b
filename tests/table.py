"""Lets a test read like play."""

import pytest

from campaigns import Refused


class Sheet:
    """A sheet's JSON as attributes, with each pool's value and each stat under its own id."""

    def __init__(self, view):
        self.json = view.model_dump(mode="json")

    def __getattr__(self, key):
        values = {name: pool["value"] for name, pool in self.json["pools"].items()}
        return {**self.json, **self.json["stats"], **values}[key]

    def max(self, pool):
        return self.json["pools"][pool]["max"]

    def ammo(self, item):
        return next(each["ammo"]["value"] for each in self.items if each["id"] == item)


class Table:
    def __init__(self, campaign):
        self.campaign = campaign

    def __getitem__(self, name):
        return Sheet(self.campaign.show(name))

    def do(self, *lines):
        """The last entry made."""
        return self.campaign.do(*lines)[-1]

    def roll(self, line):
        """The line's main roll."""
        return self.do(line).rolls[0]

    def refused(self, *lines):
        """Why the lines are refused. Nothing may have been written."""
        before = self.campaign.view().version
        with pytest.raises(Refused) as refusal:
            self.campaign.do(*lines)
        assert self.campaign.view().version == before
        return str(refusal.value)

    def told(self, viewer="players"):
        """The text of the last entry that a viewer has."""
        return self.campaign.log(viewer=viewer, last=1)[0].text

    @property
    def combat(self):
        return self.campaign.view().combat
