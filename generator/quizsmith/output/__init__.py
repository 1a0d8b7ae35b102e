"""Records as pages, text and exports. Nothing here runs a question."""
