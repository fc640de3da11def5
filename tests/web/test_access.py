import pytest

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_link_signs_in(host):
    client = await host.signed_in(await host.new())
    async with client.get("stream") as response:
        assert (await response.content.readline()).startswith(b"data: ")
