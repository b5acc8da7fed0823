"""ATS readiness and interview preparation."""
