"""Tables as pure values, with no transport or database: a log of entries, and what it means."""
