"""What a student is called on the board, on their slip and on their own screen."""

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
