"""The package itself, on TOSA files and on importers that the tests write."""
