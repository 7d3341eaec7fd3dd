"""Which proxy the environment names for a server, by the usual rules."""

from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass


def proxy_for(url: str) -> str | None:
    """HTTPS_PROXY or HTTP_PROXY by its scheme, or else ALL_PROXY, unless NO_PROXY lists it."""
    server = urlsplit(url)
    proxies = {} if proxy_bypass(server.netloc) else getproxies()
    if proxy := proxies.get(server.scheme) or proxies.get("all"):
        return proxy if "://" in proxy else f"http://{proxy}"
    return None
