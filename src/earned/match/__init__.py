"""How well a resume fits a posting."""
