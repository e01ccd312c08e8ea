"""SQLite: numbered migrations and every query."""
