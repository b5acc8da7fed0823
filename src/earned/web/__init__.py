"""The web app: pages, and the REST API that they change things through."""
