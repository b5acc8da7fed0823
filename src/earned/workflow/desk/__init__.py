"""Working on a stored application, a request at a time. Nothing is kept between requests."""
