"""Records as pages and as terminal text. Nothing here runs a question."""
