"""The instructor's pages. A view parses, calls a use case, and shows its result."""
