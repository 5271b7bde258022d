"""Creating and deleting a collection's indexes."""

from indexer.engine.generations import PARTS


def test_indexes_are_deleted_among_more_absent_ones_than_one_request_can_name(collection):
    generation, engine = collection.generations.create(), collection.engine
    pattern = f"paperfacet.{collection.name}.*"
    engine.delete_index()
    assert engine.aliases(pattern).keys() == set(map(generation.index, PARTS))

    absent = [generation.index(f"{'absent' * 30}{n}") for n in range(40)]
    engine.delete_index(generation.papers, *absent, generation.people)
    assert engine.aliases(pattern).keys() == {generation.records, generation.vocabulary}
