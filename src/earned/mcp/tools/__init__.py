"""The tools. Each imports its use case when called, so that the first tool list is quick."""
