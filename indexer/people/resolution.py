"""Decide which mentions are one person, from the surest evidence down to the weakest."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from indexer.people.compatibility import Form, begins_with_initial, form_of, stem_of
from indexer.people.groups import ORCID, PIN, Group, current_groups, join_greedily
from indexer.people.mentions import Cluster, Mention, has_file_id, has_id
from indexer.people.middle_names import join_by_middle_name
from indexer.people.odds import Population
from indexer.people.same_name import (
    conflicting_identifiers,
    is_ambiguous,
    join_by_shared_evidence,
    join_same_name,
)
from indexer.people.sections import Sections, connected_sections
from indexer.people.variants import join_linked_variants, join_sole_variants
from indexer.text.names.parsing import block_key, parse_name

_Members = list[tuple[Mention, Group]]


def resolve(mentions: Sequence[Mention]) -> list[Cluster]:
    """Cluster into people all the mentions of a block, or of blocks that are linked.

    The result depends on nothing but the set of mentions, so a small import equals a full one.
    """
    blocks = _by_block(mentions)
    populations = {key: Population(block) for key, block in blocks.items()}
    groups = connected_sections(blocks, populations)
    return [cluster for sections in groups for cluster in resolve_sections(sections, populations)]


def resolve_sections(sections: Sections, populations: Mapping[str, Population]) -> list[Cluster]:
    """Cluster the mentions of connected sections, given the population of each whole block."""
    mentions = [mention for section in sections.values() for mention in section]
    if len(mentions) == 1:
        return [Cluster((mentions[0],))]
    blocks = _by_block(sorted(mentions, key=_order))
    clusters = [it for part in _parts(blocks) for it in _resolve_part(part, populations)]
    return join_by_middle_name(clusters) if len(blocks) > 1 else clusters


def _by_block(mentions: Iterable[Mention]) -> dict[str, list[Mention]]:
    blocks = defaultdict(list)
    for mention in mentions:
        blocks[block_key(mention.name)].append(mention)
    return blocks


def _resolve_part(mentions: list[Mention], populations: Mapping[str, Population]) -> list[Cluster]:
    identified = any(map(has_id, mentions))
    if len(mentions) == 1 or (not identified and _is_one_rare_name(mentions, populations)):
        return [Cluster(tuple(mentions))]
    members = [(mention, Group(mention)) for mention in mentions]
    if identified:
        _join_identified(members)
    blocks: defaultdict[str, _Members] = defaultdict(list)
    for member in members:
        blocks[block_key(member[0].name)].append(member)
    for key, block in blocks.items():
        _join_by_name(block, populations[key])
    people: defaultdict[Group, list[Mention]] = defaultdict(list)
    for mention, group in members:
        people[group.current].append(mention)
    return [Cluster(tuple(own), group.may_be_several) for group, own in people.items()]


def _order(mention: Mention) -> tuple[object, ...]:
    """Return a sort key by content, so that paper ids only break ties."""
    return (
        mention.year or 0,
        mention.name,
        mention.coauthors,
        mention.venue or "",
        mention.affiliation or "",
        mention.institutions,
        mention.areas,
        mention.orcid or "",
        mention.source_id or "",
        mention.pin or "",
        mention.position,
        mention.paper,
    )


def _is_one_rare_name(mentions: list[Mention], populations: Mapping[str, Population]) -> bool:
    """Return whether all are one rare name, as in most blocks, which needs no evidence."""
    name = mentions[0].name
    return (
        all(mention.name == name for mention in mentions)
        and not is_ambiguous(parse_name(name), populations[block_key(name)])
        and len({mention.paper for mention in mentions}) == len(mentions)
    )


def _join_identified(members: _Members) -> None:
    def join_equal(
        key: Callable[[Mention], str | None], allowed: Callable[[Group, Group], bool]
    ) -> None:
        by_value = defaultdict(list)
        for mention, group in members:
            if value := key(mention):
                by_value[value].append(group)
        for groups in by_value.values():
            join_greedily(groups, allowed)

    join_equal(lambda m: m.pin, lambda _one, _other: True)
    join_equal(lambda m: m.orcid, lambda one, other: not one.differs_in(PIN, other))
    join_equal(lambda m: None if has_file_id(m) else m.source_id, _ids_agree)
    join_equal(
        lambda m: f"{m.source_id} {block_key(m.name)}" if has_file_id(m) else None,
        lambda one, other: _ids_agree(one, other) and one.names_fit(other),
    )


def _ids_agree(one: Group, other: Group) -> bool:
    return not one.differs_in(PIN, other) and not one.differs_in(ORCID, other)


def _join_by_name(block: _Members, population: Population) -> None:
    forms: defaultdict[Form, _Members] = defaultdict(list)
    for member in block:
        forms[form_of(parse_name(member[0].name))].append(member)
    initials = []
    for members in forms.values():
        if len(members) == 1:
            continue
        name, groups = parse_name(members[0][0].name), [group for _, group in members]
        repeated = len({mention.paper for mention, _ in members}) < len(members)
        if is_ambiguous(name, population) or repeated or conflicting_identifiers(groups):
            join_by_shared_evidence(members, population)
        if name.is_abbreviated:
            initials.append((name, groups))
        else:
            join_same_name(name, groups, population)
    everyone = [group for _, group in block]
    if len(forms) > 1:
        join_linked_variants(everyone)
    # The groups of J. Venn that were joined to neither John nor Jane are now joined together.
    for name, groups in initials:
        left = [g for g in current_groups(groups) if all(n.is_abbreviated for n in g.names)]
        join_same_name(name, left, population)
    # Of a crowded block, these are only some of the people whom an initial may stand for.
    names = (parse_name(members[0][0].name) for members in forms.values())
    if len(forms) > 1 and not (population.is_crowded and any(map(begins_with_initial, names))):
        join_sole_variants(everyone)


def partitions(mentions: list[Mention]) -> list[list[Mention]]:
    """Return the `_parts` of some mentions. Only for programs written against 0.1.0."""
    return _parts(_by_block(mentions))


def _parts(blocks: dict[str, list[Mention]]) -> list[list[Mention]]:
    """Split mentions into parts that resolve independently, keeping each block's order."""
    parts, identified = [], []
    for block in blocks.values():
        if any(map(has_id, block)):
            identified += block
        else:
            parts += _by_given_name(block)
    return [*parts, identified] if identified else parts


def _by_given_name(block: list[Mention]) -> list[list[Mention]]:
    names = {mention.name: parse_name(mention.name) for mention in block}
    if len(names) == 1 or any(map(begins_with_initial, names.values())):
        return [block]
    # Xiaoming takes the stem of Xiao Ming, where both occur.
    stems: dict[str, str] = {}
    for name in names.values():
        given, stem = form_of(name)[0], stem_of(name)
        stems[given] = min(stem, stems.get(given, stem))
    stem_by_spelling = {spelling: stems[form_of(name)[0]] for spelling, name in names.items()}
    parts = defaultdict(list)
    for mention in block:
        parts[stem_by_spelling[mention.name]].append(mention)
    return list(parts.values())
