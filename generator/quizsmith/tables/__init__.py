"""Users' tables: data, rosters, responses and gradebooks."""
