"""Reading a posting: its lines, its sections, and what they ask for."""
