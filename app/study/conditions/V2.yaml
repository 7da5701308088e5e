name: V2
description: The base prompt alone, with no steering.
intents_from: nowhere
