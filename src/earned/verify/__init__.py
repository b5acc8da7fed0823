"""The one verifier: every claim traced to evidence or blocked with a reason."""
