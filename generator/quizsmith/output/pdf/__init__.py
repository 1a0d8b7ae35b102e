"""Printed pages, through WeasyPrint."""
