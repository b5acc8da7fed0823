"""The user's database."""
