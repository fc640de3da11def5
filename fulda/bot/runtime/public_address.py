"""Tries the public address from outside, as a player's browser would."""

import aiohttp

SECONDS = 15
_PROBE = "/board/doctor"


async def faults_at(address: str) -> list[str]:
    """Each with its cure."""
    try:
        async with aiohttp.ClientSession(address, timeout=aiohttp.ClientTimeout(SECONDS)) as client:
            return await _board_faults(client, address) + await _metrics_faults(client)
    except aiohttp.ClientSSLError:
        return ["Its HTTPS certificate is not one that a browser would accept. Check the proxy."]
    except aiohttp.ClientConnectorDNSError:
        return ["That name is not known. Check its spelling, and its DNS record."]
    except (aiohttp.ClientError, TimeoutError):
        return ["Nothing answers. Start the bot, and the proxy or tunnel that leads to its PORT."]


async def _board_faults(client: aiohttp.ClientSession, address: str) -> list[str]:
    async with client.get(_PROBE, allow_redirects=False) as page:
        if moved := page.headers.get("Location"):
            return [f"It redirects to {moved}. Set FULDA_PUBLIC_URL to where the board ends up."]
        if page.status in (502, 503, 504):
            return ["The proxy or tunnel answers, but cannot reach the bot. Start it; check PORT."]
        if b"data-art=" not in await page.read():
            return [
                f"It answers {page.status}, but not with the board. Run the bot with this "
                "FULDA_PUBLIC_URL, and have the proxy pass /board/ and /page/ to its PORT."
            ]
    # A browser's sign-in with a bad token, which gets as far as the token only if all else is well.
    offer = client.post(f"{_PROBE}/session", json={"token": ""}, headers={"Origin": address})
    async with offer as answer:
        if b'"expired"' not in await answer.read():
            return [
                "Players could not sign in. The running bot must have this very FULDA_PUBLIC_URL, "
                "and the proxy must pass POST requests with their Origin header."
            ]
    return []


async def _metrics_faults(client: aiohttp.ClientSession) -> list[str]:
    async with client.get("/metrics") as answer:
        if b"fulda_store_up" in await answer.read():
            return ["Anyone can read /metrics there. Restart the bot with FULDA_PUBLIC_URL set."]
    return []
