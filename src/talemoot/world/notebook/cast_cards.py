"""The cast as a list: those on stage first."""

from collections.abc import Iterable

from talemoot.cards.parts import Card, Item, Part, card, fold, present, quiet, row
from talemoot.engine.commands import Fixed
from talemoot.engine.game import Place, panel
from talemoot.engine.view import View
from talemoot.world import cast_commands as commands
from talemoot.world.cast import CastMember, CastPart, Side, cast_of
from talemoot.world.notebook.entries import opening
from talemoot.world.notebook.note import note_id_of
from talemoot.world.portrait_commands import portrait_tools


def _tools(view: View, member: CastMember) -> Part:
    leaving = commands.write_out.button("Write out", who=member).confirmed(f"Take {member.name} out of the story?")
    staging = commands.stage.button("Off stage" if member.on_stage else "On stage", who=member, on=not member.on_stage)
    free = not cast_of(view).busy(view, member)
    return row(
        staging if free or not member.on_stage else None,
        commands.hide_cast.button("Hide", who=member) if free and not member.hidden else None,
        commands.recast.form(view, "Name and side", who=Fixed(member)).sent_as("Save"),
        *portrait_tools(view, member),
        leaving if free else None,
    )


def member_item(view: View, member: CastMember, *, opens: bool = True) -> Item:
    cast = cast_of(view)
    keeps = cast.may_keep(view, member)
    parts = present(
        [
            *cast.row(view, member),
            *(part for each in view.game.declared(CastPart) for part in each.parts(view, member)),
            opening(note_id_of(member), "Note") if opens else None,
            commands.show_cast.button("Show to all", who=member) if keeps and member.hidden else None,
            view.fold("More", f"more-{member.id}", lambda: [_tools(view, member)]).tagged("tool") if keeps else None,
        ]
    )
    badges = ["hidden" if member.hidden else "", "place" if member.kind == "place" else ""]
    badge = next(filter(None, badges), "" if member.side is Side.NEITHER else member.side)
    return Item(
        member.name,
        member.about,
        parts,
        badge=str(badge),
        mentions=member.name,
        portrait=member.portrait,
        key=member.id,
    )


@panel(Place.WORLD, 15)
def the_cast(view: View) -> Iterable[Card]:
    cast = cast_of(view)
    members, keeps = cast.members(view), cast.may_keep(view)
    off = [member_item(view, each) for each in members if not each.on_stage]
    if keeps:
        adding = commands.introduce.form(view, "Add a person or place")
    else:
        adding = commands.introduce.form(view, "Prepare one in secret", hidden=Fixed(True))
    yield card(
        "cast",
        "The cast",
        *(member_item(view, each) for each in members if each.on_stage),
        None if members else quiet("The people and places of your story. A name is enough to begin with."),
        fold(f"Off stage: {len(off)}", *off).tagged(key="off-stage"),
        row(*cast.tools(view), adding.sent_as("Add") if keeps or not view.game.roles[0].keeps_secrets else None),
    )
