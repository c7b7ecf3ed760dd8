"""One contract, which SQLite and PostgreSQL must both keep."""

from contextlib import ExitStack
from dataclasses import replace

import pytest
from sqlalchemy import delete, func, select, update

from talemoot.engine.entries import Logged, Note
from talemoot.engine.records import Calendar, Seat
from talemoot.engine.state import Action, Change, State, Step, evolve
from talemoot.server import schema
from talemoot.server.database import open_database
from talemoot.server.lots import ROWS_AT_ONCE
from talemoot.server.store import Store
from talemoot.server.writes import Append, Behind, Key, Listing, Rewrite, Snapshot, add_key, keep_note
from tests.darts import refused

# As large as real ids, which do not fit in 32 bits.
T = 1_900_000_000_000_000
AWKWARD = "nul \0, half a pair \ud83c, 🎲 100% a_b ' \" \\"


@pytest.fixture
def store(database):
    with ExitStack() as closing:
        yield Store(open_database(database, closing))


def action(id, *words, audience=None, **more):
    entries = tuple(Logged(T + id + n, T + id, "s1", audience, Note(words=each)) for n, each in enumerate(words))
    changes = (Change(Calendar, "", Calendar(scene=id)),)
    return Action(T + id, changes, entries, last=T + id + max(len(words) - 1, 0), **more)


def append(after, *actions, group="g", request=None, seat="s1", wake=None, **more):
    listing = Listing(group, "darts", f"Group {group}", actions[-1].last)
    return Append(listing, after and T + after, wake, seat, request, actions, **more)


def words(found):
    return [each.entry.words for each in found]


def rows(store, table):
    with store.engine.connect() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def test_actions_come_back_as_they_went_in(store):
    step = Step("s1", "throw", {"dart": ["a", "b"]}, "A throw", ("s1",))
    first = action(1, "open", "nul \0, 🎲 100% a_b ' \" \\")
    second = replace(action(10, "secret", audience=("s1",), step=step), changes=(Change(Seat, "s2", None),))
    third = action(20, "for nobody", audience=())
    store.write([append(0, first)])
    store.write([append(2, second, third)])
    assert store.told("g", 0, 10) == [first, second, third]
    assert store.load("g") == (evolve(evolve(evolve(State(), first), second), third), 3)


def test_reading_on_from_the_middle_of_a_commit_repeats_nothing(store):
    store.write([append(0, action(1, "a"), action(2, "b"))])
    assert store.told("g", 0, 1) + store.told("g", T + 1, 1) == [action(1, "a"), action(2, "b")]


def test_a_history_longer_than_one_read_is_replayed_whole(store):
    store.write([append(n, action(n + 1)) for n in range(520)])
    assert [each.id - T for each in store.actions("g", 0)] == list(range(1, 521))


def test_an_append_that_does_not_follow_the_head_stores_nothing_and_holds_up_no_other(store):
    store.write([append(0, action(1, "a")), append(0, action(1, "a"), group="h")])
    late = append(1, action(3, "late"), keys=(Key("digest", "g", "s2", 1),))
    assert store.write([append(1, action(2, "b")), late, append(1, action(2, "c"), group="h")]) == [late]
    assert (words(store.entries("g")), words(store.entries("h")), store.key("digest")) == (["a", "b"], ["a", "c"], None)


def test_a_seat_can_use_a_request_id_once(store):
    store.write([append(0, action(1, "a", "b"), request="r")])
    again = append(2, action(3, "again"), request="r")
    assert store.write([again, append(2, action(4, "another's"), request="r", seat="s2")]) == [again]
    assert words(store.answer("g", "s1", "r")) == ["a", "b"]
    assert words(store.answer("g", "s2", "r")) == ["another's"]
    assert store.answer("g", "s1", "other") is None


def test_writes_go_in_whole_or_not_at_all(store):
    with pytest.raises(ZeroDivisionError):
        store.write([append(0, action(1, "a")), lambda connection: 1 / 0])
    assert (store.listings("g"), rows(store, schema.commits), rows(store, schema.entries)) == ([], 0, 0)


def test_a_retraction_strikes_only_that_action_in_that_group(store):
    for group in "gh":
        store.write([append(0, action(1, "a", "b"), action(3, "c"), group=group)])
    store.write([append(3, action(4, "undone", retracts={T + 1: None}))])
    assert [each.struck for each in store.entries("g")] == [True, True, False, False]
    assert not any(each.struck for each in store.entries("h"))


def test_entries_are_paged_from_either_end(store):
    store.write([append(0, action(1, *"abcdefg"))])
    assert words(store.entries("g", after=T + 1, before=T + 7, at_once=2)) == [*"bcdef"]
    assert words(store.entries("g", before=T + 7, newest_first=True, at_once=3)) == [*"fedcba"]


def test_groups_are_found_by_id_or_name_and_by_deadline(store):
    store.write([append(0, action(1), wake=T + 50), append(0, action(1), group="h")])
    assert store.listings("g") == store.listings("Group g") == [Listing("g", "darts", "Group g", T + 1)]
    assert (store.due(T + 49), store.due(T + 50)) == ([], ["g"])
    store.write([append(1, action(2))])
    assert store.due(T + 50) == []


def test_keys_and_notes_are_replaced_and_not_doubled(store):
    store.write([append(0, action(1))])
    for issue in (1, 2):
        store.write([add_key(Key("digest", "g", "", issue)), keep_note("g", "s1", "read", str(issue))])
    assert (store.key("digest"), store.note("g", "s1", "read")) == (Key("digest", "g", "", 2), "2")
    assert store.note("g", "s2", "read") is None


@pytest.mark.parametrize(
    ("harm", "replayed"),
    [
        (update(schema.snapshots).where(False).values(head=0), 1),
        (delete(schema.snapshots), 3),
        (update(schema.snapshots).values(body='{"head": 5, "rec'), 3),
        (update(schema.snapshots).values(body="[]"), 3),
        (update(schema.snapshots).values(head=T + 99), 3),
    ],
    ids=["sound", "deleted", "cut short", "of another shape", "ahead of the history"],
)
def test_a_snapshot_saves_replaying_and_is_disposable(store, harm, replayed):
    store.write([append(0, action(1), action(2, step=Step("s1", "throw", {}, "A throw", None)))])
    store.write([Snapshot.of("g", 0, store.load("g")[0])])
    store.write([append(2, action(3))])
    whole = State()
    for each in store.actions("g", 0):
        whole = evolve(whole, each)
    store.write([lambda connection: connection.execute(harm)])
    assert store.load("g") == (whole, replayed)


def test_after_a_rewrite_nothing_from_before_it_can_be_added(store):
    store.write([append(0, action(1, "a"))])
    snapshot, stale = Snapshot.of("g", 0, store.load("g")[0]), append(1, action(2, "b"))
    store.write([snapshot, Rewrite("g", lambda connection: None)])
    assert store.write([stale, snapshot]) == [stale]
    assert rows(store, schema.snapshots) == 0
    assert store.write([replace(stale, edition=store.pulses(["g"])["g"].edition)]) == []


def test_deleting_a_group_leaves_no_row_of_it(store):
    store.write([append(0, action(1, "a"), keys=(Key("digest", "g", "s1", 1),)), keep_note("g", "s1", "read", "1")])
    deletion = Rewrite("g", lambda connection: connection.execute(delete(schema.groups)))
    store.write([deletion])
    assert {rows(store, table) for table in schema.metadata.sorted_tables} == {0}
    with pytest.raises(Behind):
        store.write([deletion])


def test_damaged_rows_are_refused_by_name(store):
    store.write([append(0, action(1, "a"))])
    store.write([lambda connection: connection.execute(update(schema.entries).values(body="{"))])
    with refused("unreadable", "restore a backup"):
        list(store.entries("g"))
    newer = func.replace(schema.commits.c.body, '"version":1', '"version":99')
    store.write([lambda connection: connection.execute(update(schema.commits).values(body=newer))])
    with refused("unreadable", "newer version"):
        store.load("g")


def test_of_many_groups_written_together_only_those_that_follow_their_heads_move_on(store):
    names = [f"g{number}" for number in range(ROWS_AT_ONCE + 5)]
    store.write([append(0, action(1, "a"), group=name, request="first") for name in names])
    assert store.write([append(1, action(2, name), group=name, wake=T) for name in names]) == []
    assert [words(store.entries(name)) for name in names] == [["a", name] for name in names]
    assert sorted(store.due(T)) == sorted(names)
    for late in (
        append(1, action(9, "behind"), group="g0"),
        append(2, action(9, "again"), group="g0", request="first"),
        append(2, action(9, "rewritten"), group="g0", edition=1),
    ):
        head = store.pulses(["g1"])["g1"].head - T
        assert store.write([late, append(head, action(head + 1, "on"), group="g1")]) == [late]
    assert (words(store.entries("g0")), words(store.entries("g1"))) == (["a", "g0"], ["a", "g1", "on", "on", "on"])
