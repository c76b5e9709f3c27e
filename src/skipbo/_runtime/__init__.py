"""Tables in memory: subscriptions, bots' moves and timers, and keeping processes in step."""
