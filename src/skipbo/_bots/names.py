"""The built-in bots' names, weakest first. They are here so that a table can check them by itself."""

BOT_NAMES = ("beginner", "casual", "strong", "expert", "master")
