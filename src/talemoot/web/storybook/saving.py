"""A group's story, from the database to a file."""

from talemoot.engine.view import View
from talemoot.server.pictures.album import Album
from talemoot.server.store import Store
from talemoot.server.takeaway.story import story
from talemoot.web.storybook.formats import EDITIONS, Format
from talemoot.world.pictures import name_at


def story_file(store: Store, group: str, view: View, format: Format) -> bytes:
    """The view is nobody's, with its shelf open."""
    album, tale = Album(store, group), story(group, view, store.entries(group, at_once=1000))
    return EDITIONS[format].write(tale, lambda address: album.seen(view, name) if (name := name_at(address)) else None)
