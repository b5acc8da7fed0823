"""One reader for each file format, each giving a `Document`."""
