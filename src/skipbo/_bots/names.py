"""The built-in bots' names, weakest first. They are here so that a table can check them by itself."""

# Each level is one character, who goes by this name at a table.
CHARACTERS = {
    "novice": "Milo",
    "beginner": "Juno",
    "casual": "Pip",
    "strong": "Otto",
    "expert": "Cleo",
    "master": "Nova",
}
BOT_NAMES = tuple(CHARACTERS)
