"""The MCP server. Its caller is a language model, so no argument counts as the user's own word."""
