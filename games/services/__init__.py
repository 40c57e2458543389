"""All writes, grouped by subject. A match is changed only inside `gate.changing`."""
