"""The record: frozen, plain data, from which every page is made."""
