"""All that a client can ask for, whether it comes by HTTP, from the terminal or from a page's worker."""
