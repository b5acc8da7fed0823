"""Pages and postings by their address."""
