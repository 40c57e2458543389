"""Connections, migrations, and the plain SQL that every move runs."""
