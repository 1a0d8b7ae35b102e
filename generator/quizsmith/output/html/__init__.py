"""HTML, for browsers and as the source of PDFs."""
