"""Building an exam, printing it again, and amending it."""
