"""The fact that a manoeuvre was made, and the stance that it leaves."""

from rules.core.event import Disclosure, Event
from rules.core.text import Named, Text, Who, Wording, _
from rules.darlands import maneuver as m
from rules.darlands.character import Combatant, Deed, Stance


class ManeuverMade(Event):
    topic = "darlands.maneuver_made.1"
    disclosure = Disclosure.PLAIN
    felt = True
    deed: Deed
    stance: Stance

    def evolve(self, state: Combatant) -> Combatant:
        # A penalty that lingers is not doubled by doing the same thing again.
        others = (each for each in state.stances if each.maneuver != self.stance.maneuver)
        return state.but(stances=(*others, self.stance), last=self.deed)

    def tell(self) -> Text:
        name, targets = Named(self.deed.maneuver), self.deed.targets
        if len(targets) != 1 or self.deed.base not in m.ATTACKS:
            return _("{who}: {maneuver}.", who=self.who, maneuver=name)
        return _(
            "{who} on {other}: {maneuver}.", who=self.who, other=Who(targets[0]), maneuver=name
        )

    def working(self) -> Wording:
        stance = self.stance
        vcd = f"{stance.vcd:+d}" * bool(stance.vcd or not stance.half_vcd) + "×½" * stance.half_vcd
        return f"VCO {stance.vco:+d}, VCD {vcd}".replace("-", "−")
