"""The `marechal` command."""
