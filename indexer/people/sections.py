"""Cut blocks into sections, which are stored apart, and find those that must be resolved together.

A block is one section, unless it is crowded, as Y. Wang is. Then each given name has its own.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from indexer.people.compatibility import begins_with_initial, stem_of
from indexer.people.evidence import evidence_keys
from indexer.people.mentions import Mention, has_file_id, has_id
from indexer.people.middle_names import without_first_initials
from indexer.people.odds import Population, given_name
from indexer.text.names.parsing import Name, block_key, block_key_of, parse_name
from indexer.union_find import component_roots

# Mentions by the key of their section.
Sections = dict[str, list[Mention]]


def section_key(block: str, given: str) -> str:
    return f"{block}/{given}"


def identifiers(mention: Mention) -> list[str]:
    """Return the identifiers that can join a mention to one in another block."""
    source_id = None if has_file_id(mention) else mention.source_id
    given = (("orcid", mention.orcid), ("source", source_id), ("person", mention.pin))
    return [f"{scheme}:{value}" for scheme, value in given if value]


def stem_link(name: Name) -> str:
    """Return a key that compatible names share, unless just one begins with an initial."""
    return f"stem:{block_key_of(name)}:{'' if begins_with_initial(name) else stem_of(name)}"


def evidence_links(mention: Mention) -> list[str]:
    """Return the keys by which an abbreviated name joins others of its block."""
    block = block_key(mention.name)
    return [f"with:{block}:{key}" for key in evidence_keys(mention)]


def has_first_initial(mention: Mention) -> bool:
    return begins_with_initial(parse_name(mention.name))


def links_in_block(mention: Mention) -> Iterator[str]:
    """Yield the keys that lead from a mention to other sections of its block."""
    yield stem_link(parse_name(mention.name))
    if has_file_id(mention):
        yield f"{mention.source_id}:{block_key(mention.name)}"


def connected_sections(
    blocks: Mapping[str, list[Mention]], populations: Mapping[str, Population]
) -> list[Sections]:
    """Group the sections of some blocks so that each group can be resolved on its own."""
    sections: Sections = {}
    links: defaultdict[str, set[str]] = defaultdict(set)
    for block, mentions in blocks.items():
        if populations[block].is_crowded:
            for key, mention in _with_sections(block, mentions):
                sections.setdefault(key, []).append(mention)
            for link, key in _links_to_initials(block, mentions):
                links[link].add(key)
        else:
            sections[block] = mentions
    if len(sections) == 1:
        return [sections]
    for key, mentions in sections.items():
        for name in {mention.name for mention in mentions}:
            for link in _name_links(name):
                links[link].add(key)
        for mention in filter(has_id, mentions):
            for link in (*identifiers(mention), *links_in_block(mention)):
                links[link].add(key)
    roots = component_roots(keys for keys in links.values() if len(keys) > 1)
    groups: defaultdict[str, Sections] = defaultdict(dict)
    for key in sorted(sections):
        groups[roots.get(key, key)][key] = sections[key]
    return list(groups.values())


def _with_sections(block: str, mentions: Sequence[Mention]) -> Iterator[tuple[str, Mention]]:
    names = {mention.name for mention in mentions}
    keys = {name: section_key(block, given_name(name)) for name in names}
    return ((keys[mention.name], mention) for mention in mentions)


def _links_to_initials(block: str, mentions: Sequence[Mention]) -> Iterator[tuple[str, str]]:
    """Yield each co-author or institution of an abbreviated name, with each section that has it."""
    abbreviated = filter(has_first_initial, mentions)
    if wanted := {key for mention in abbreviated for key in evidence_keys(mention)}:
        for key, mention in _with_sections(block, mentions):
            for shared in wanted.intersection(evidence_keys(mention)):
                yield f"{block}:{shared}", key


def _name_links(text: str) -> tuple[str, ...]:
    return tuple(stem_link(it) for it in (parse_name(text), without_first_initials(text)) if it)
