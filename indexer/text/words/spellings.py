"""British and American spellings, umlauts that are spelt out, and the parts of compounds."""

import re
from functools import lru_cache

from indexer.text.words.function_words import FUNCTION_WORDS

_WITH_OUR = """arbo ardo armo behavio cando clamo colo demeano endeavo favo fervo flavo glamo harbo
hono humo labo neighbo odo parlo rigo rumo savio savo splendo tumo valo vapo vigo"""
_WITH_RE = """calib cent fib goit lit louv lust meag met mit nit och sab scept sept somb spect theat
tit"""
_WITH_LL = """cancel channel counsel dial duel equal fuel funnel initial jewel label level marshal
marvel model panel pedal rival signal spiral swivel total travel tunnel"""
# British, then American. ^ and $ are the ends of the word.
_PARTS = """
aemi:emi aesthe:esthe ^aetio:etio anaes:anes archaeo:archeo ^caec:cec ^caes:ces coeli:celi
^faec:fec ^foet:fet gynaec:gynec ^haem:hem ^homoeo:homeo ^oedem:edem ^oesoph:esoph ^oestr:estr
^paed:ped opaed:oped ^palaeo:paleo pnoea:pnea rrhoea:rrhea ^amoeb:ameb mediaev:mediev
manoeuvre:maneuver manoeuvri:maneuveri manoeuvra:maneuvera
^analogue:analog ^catalogue:catalog ^dialogue:dialog ^homologue:homolog
^defence:defense ^licence:license ^offence:offense ^pretence:pretense ^practise:practice
^distil$:distill ^enrol$:enroll ^enrolm:enrollm ^fulfil$:fulfill ^fulfilm:fulfillm ^instalm:installm
^skilful:skillful ^wilful:willful ^programme$:program ^programmes$:programs ^ageing:aging
judgement:judgment acknowledgement:acknowledgment ^artefact:artifact ^aluminium:aluminum
sulph:sulf ^grey:gray ^mould:mold ^moult:molt ^plough:plow ^sceptic:skeptic ^tyre$:tire
^tyres$:tires ^aeroplane:airplane ^aerofoil:airfoil ^disc$:disk ^discs$:disks ^cheque:check
^jewellery:jewelry ^learnt$:learned ^leuco:leuko ^focuss:focus ^orientated:oriented ^kerb:curb
^speciality:specialty ^specialities:specialties ^storey$:story ^draught:draft ^pyjama:pajama
"""
_UMLAUTS = {"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"}
_SPELT_OUT = str.maketrans(_UMLAUTS)
_PAIR = re.compile("ae|oe|ue|aa")
_MAX_COMPOUND_LENGTH = 24
_FIRST_PARTS = frozenset({"over", "under", "up", "down", "out", "off", "on", "well", "inside"})
_LAST_PARTS = frozenset({"out", "off", "down", "over"})

# Letters that a word must have, which are far quicker to find than the pattern; its replacement.
_Rule = tuple[str, re.Pattern[str], str]


def _rules() -> list[tuple[str, str, str, str]]:
    """Return what stands before, the British letters, the American ones, and what stands after."""
    our, re_, ll = ("|".join(words.split()) for words in (_WITH_OUR, _WITH_RE, _WITH_LL))
    rules = [
        (r"\w{3}i", "s", "z", "(?:e|es|ed|ing|ers?|ations?|ational|able|ability)$"),
        (r"\w{3}ly", "s", "z", "(?:e|ed|ing|ers?|able)$"),
        (our, "ur", "r", r"(?:s|ed|ing|al|ally|abl[ey]|ite|ites|ful|less|hoods?|i[sz]\w+)?$"),
        (re_, "re", "er", "(?:s|line|lines|glass)?$"),
        (re_, "r", "er", "(?:ed|ing)$"),
        (ll, "l", "", "(?:ed|ing|[eo]rs?|ous)$"),
    ]
    for part in _PARTS.split():
        british, american = part.strip("^").replace("$", "").split(":")
        rules.append(("^" * part.startswith("^"), british, american, "$" * ("$" in part)))
    return rules


def _compiled(before: str, letters: str, others: str, after: str) -> _Rule:
    return letters, re.compile(f"({before}){letters}(?={after})"), rf"\g<1>{others}"


_TO_AMERICAN = [_compiled(a, ours, theirs, z) for a, ours, theirs, z in _rules()]
_TO_BRITISH = [_compiled(a, theirs, ours, z) for a, ours, theirs, z in _rules()]


@lru_cache(maxsize=65536)
def american(word: str) -> str:
    """Return a lower-case word as if it were American. Both spellings give the same."""
    for letters, pattern, replacement in _TO_AMERICAN:
        if letters in word and pattern.search(word):
            word = pattern.sub(replacement, word, 1)
    return word


@lru_cache(maxsize=4096)
def spellings(word: str) -> tuple[str, ...]:
    """Return a lower-case word's other spellings, also those that mix the two kinds."""
    found = {(plain := american(word)): None}
    for letters, pattern, replacement in _TO_BRITISH:
        if letters in plain and pattern.search(plain):
            found |= {pattern.sub(replacement, each, 1): None for each in found}
    return tuple(each for each in found if each != word)


def spelt_out(word: str) -> str:
    """Return a lower-case word as it is typed without umlauts: brünnhak as bruennhak."""
    return word.translate(_SPELT_OUT)


def with_umlauts(word: str) -> list[str]:
    """Return the words of which this may be the spelt-out form."""
    found = [word]
    for letter, pair in _UMLAUTS.items() if _PAIR.search(word) else ():
        found += [each.replace(pair, letter) for each in found if pair in each]
    return found[1:]


def splits(word: str) -> list[str]:
    """Return each way to write a word as two: dataset as "data set", among others."""
    places = range(2, len(word) - 2) if len(word) <= _MAX_COMPOUND_LENGTH else ()
    # "Not able" and "the rapist" are no compounds.
    return [
        f"{word[:at]} {word[at:]}"
        for at in places
        if word[:at] in _FIRST_PARTS or word[:at] not in FUNCTION_WORDS
        if word[at:] in _LAST_PARTS or word[at:] not in FUNCTION_WORDS
    ]
