"""Note what a generation held when it was published, to tell what a rollback would lose."""

from indexer.engine.connection import Engine
from indexer.engine.generations import Generation, Generations
from indexer.engine.state import State
from indexer.ingest.records import RecordStore
from indexer.schema.imports import ImportStates

_ID = "rollback-point"


def mark_rollback_point(engine: Engine, previous: Generation, published: Generation) -> None:
    point = (previous.stamp, list(_steps(RecordStore(engine, published))))
    State(engine, published.collection).put(_ID, point)


def lost_by_rollback(engine: Engine, collection: str) -> list[str]:
    """Describe the changes since the last switch of generations, which the previous one lacks."""
    generations = Generations(engine, collection)
    current, previous = generations.current(), generations.previous()
    if not (current and previous):
        return []
    now, then = (_steps(RecordStore(engine, it)) for it in (current, previous))
    stored = State(engine, collection).get(_ID, tuple[str, list[str]])
    # Version 0.1.0 noted nothing, and began a replaced collection's history anew.
    start = set(stored[1]) if stored and stored[0] == previous.stamp else {*then, *list(now)[:1]}
    made = [step for step in now if step not in start and step not in then]
    undone = [step for step in then if step in start and step not in now and then[step]]
    return [*made, *(f"The undoing of {step[0].lower()}{step[1:]}" for step in undone)]


def steps_only_in(engine: Engine, generation: Generation, other: Generation) -> list[str]:
    """Describe the imports and corrections in force in one generation that another lacks."""
    ours, theirs = (_steps(RecordStore(engine, it)) for it in (generation, other))
    return [step for step, is_in_force in ours.items() if is_in_force and step not in theirs]


def _steps(store: RecordStore) -> dict[str, bool]:
    """Describe each import and correction, and say whether it is in force."""
    steps = {}
    history = store.history()
    states = ImportStates.of(history)
    for entry in history:
        if entry.finished:
            text = f"Import {entry.number} ({entry.time}): {', '.join(entry.sources)}"
            steps[text] = entry.number in states.in_force
    for it in reversed(store.corrections()):
        steps[f"Correction {it.number} ({it.time}): {it.summary}"] = True
    return steps
