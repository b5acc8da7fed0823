"""Use cases for a caller that is a language model: what it writes is checked, never trusted."""
