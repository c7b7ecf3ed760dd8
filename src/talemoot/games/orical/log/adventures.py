"""An adventure's seed."""

from collections.abc import Iterable
from typing import get_args

from talemoot.games.orical.log.rerolls import Rolled, reroll_tools
from talemoot.games.orical.rules.campaign import Adventure, Seed, SeedPart
from talemoot.kit import Line, Logged, Part, View, fold, row


class Sown(Rolled, stored="orical.sown.seed"):
    seed: Seed
    # The part that was rolled again, if the adventure had already begun.
    changed: str = ""
    steps: tuple[str, ...] = ()

    weight = "answer"

    def headline(self) -> str:
        return f"The seed, with a new {self.changed}" if self.changed else "An adventure begins"

    def text(self) -> str:
        return f"{self.headline()}: “{self.seed}”"

    def story_line(self) -> str:
        return f"Or rather: {self.seed}" if self.changed else str(self.seed)

    def parts(self) -> Iterable[Part]:
        yield Line(str(self.seed), "story")

    def working(self) -> Iterable[Part]:
        return self.steps

    def tools(self, view: View, logged: Logged) -> Iterable[Part]:
        yield from reroll_tools(view, logged)
        if view.one(Adventure).seed == self.seed:
            yield parts_again(view, unfolded=True)


def parts_again(view: View, *, unfolded: bool) -> Part:
    buttons = [view.command("seed").button(part.capitalize(), part=part) for part in get_args(SeedPart)]
    return fold("Roll a part again", row(*buttons), unfolded=unfolded).tagged("tool")
