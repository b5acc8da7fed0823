"""Whose site an address is on."""

from collections.abc import Iterable
from functools import cache
from urllib.parse import urlsplit

from tldextract import TLDExtract


def host_of(url: str) -> str:
    try:
        return (urlsplit(url if "://" in url else f"//{url}").hostname or "").rstrip(".")
    except ValueError:
        return ""


def registered_domain(url: str) -> str:
    """Gives "acme.co.uk" for a page at news.acme.co.uk, and "example.org" for acme.example.org."""
    host = host_of(url)
    return _suffixes()(host).top_domain_under_public_suffix or ".".join(host.split(".")[-2:])


def is_open_to_all(url: str) -> bool:
    """Under a suffix such as github.io, where anyone can take any name for nothing."""
    return _suffixes()(host_of(url)).is_private


def is_under(url: str, domains: Iterable[str]) -> bool:
    return f".{host_of(url)}".endswith(tuple(f".{domain}" for domain in domains))


@cache
def _suffixes() -> TLDExtract:
    """From the copy of the Public Suffix List in the package, which is never downloaded."""
    return TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
