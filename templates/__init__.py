"""Pages, styles and fonts."""
