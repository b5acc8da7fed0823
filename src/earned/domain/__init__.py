"""The product's nouns. No I/O."""
