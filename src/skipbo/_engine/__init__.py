"""The rules, and what each seat may know."""
