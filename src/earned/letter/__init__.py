"""Cover letter writers."""
