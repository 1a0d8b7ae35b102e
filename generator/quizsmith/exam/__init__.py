"""From a spec to the versions of an exam."""
