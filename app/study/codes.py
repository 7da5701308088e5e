"""What stands in for a student: a login code that is easy to copy, and a pseudonym."""

import secrets
import unicodedata

# Both halves of each look-alike pair are out: 0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V.
# A and E are out so that codes spell no words, and no spreadsheet reads one as 3E4.
ALPHABET = "CDFHJKMNPRTWXY3479"
LENGTH = 8


def new_code(length: int = LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def could_be_code(code: str) -> bool:
    return len(code) == LENGTH and set(code) <= set(ALPHABET)


def printed(code: str) -> str:
    return f"{code[: LENGTH // 2]}-{code[LENGTH // 2 :]}"


def read_code(typed: str) -> str:
    """The code as stored, whatever the case, spaces and dashes that it was typed with."""
    plain = unicodedata.normalize("NFKC", typed[:100]).upper()
    return "".join(character for character in plain if character.isalnum())


# From the sky: nobody is teased for one, and they read alike in every language that ships.
_NAMES = (
    *("Altair", "Antares", "Apollo", "Aquila", "Argo", "Atlas", "Callisto", "Capella", "Castor"),
    *("Ceres", "Cosmos", "Cygnus", "Deneb", "Draco", "Europa", "Galileo", "Halley", "Helios"),
    *("Hubble", "Juno", "Jupiter", "Kepler", "Mars", "Meteor", "Nebula", "Nova", "Orbit", "Orion"),
    *("Pegasus", "Phoenix", "Polaris", "Pulsar", "Quasar", "Rigel", "Saturn", "Sirius", "Titan"),
    *("Triton", "Vega", "Zenith"),
)


def pseudonym(number: int) -> str:
    """By the participant's number in their class. Past the 40th, they are Altair 2 and so on."""
    lap, place = divmod(number, len(_NAMES))
    return f"{_NAMES[place]} {lap + 1}" if lap else _NAMES[place]
