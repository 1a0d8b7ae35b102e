"""One thin module a command. Heavy libraries are imported once a command runs."""
