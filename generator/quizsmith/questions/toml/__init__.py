"""Questions written as TOML. Nothing in one is ever run as code."""
