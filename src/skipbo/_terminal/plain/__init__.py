"""The game line by line, for screen readers and pipes: whole sentences, no colour and no drawing."""
