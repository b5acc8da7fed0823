"""Documents out: PDF, DOCX and the report."""
