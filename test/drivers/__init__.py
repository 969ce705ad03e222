"""Tests with drivers that `tools/dev drivers` installs."""
