"""The SDK's own client, with `paperfacet mcp` as its child process, for tests that do not await."""

import json
from contextlib import contextmanager
from functools import partial

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client

from indexer.mcp.limits import MAX_ANSWER
from tests.sandbox import PAPERFACET


class Session:
    def __init__(self, portal, client):
        self.client = client
        self._portal = portal
        self.texts = []

    def tools(self):
        return self._portal.call(self.client.list_tools).tools

    def result(self, tool, arguments):
        """Call a tool, and check what holds for every answer."""
        result = self._portal.call(partial(self.client.call_tool, tool, arguments))
        texts = [block.text for block in result.content]
        assert sum(map(len, texts)) <= MAX_ANSWER
        assert not any("Traceback" in it or "server's log" in it for it in texts), texts
        self.texts += texts
        return result.is_error, texts

    def ask(self, tool, /, **arguments):
        is_error, texts = self.result(tool, arguments)
        assert not is_error, texts
        answer = json.loads(texts[-1])
        return (texts[0], answer) if texts[1:] else answer

    def error(self, tool, /, **arguments):
        is_error, (text,) = self.result(tool, arguments)
        assert is_error, text
        return text


@contextmanager
def session(folder, environment, *options, mode="auto"):
    """Start the server as a client does: in another folder, with only the named variables."""
    command, *arguments = [*PAPERFACET, "mcp", *map(str, options)]
    parameters = StdioServerParameters(command=command, args=arguments, env=environment, cwd=folder)
    unreadable = []

    async def note(message):
        if isinstance(message, Exception):
            unreadable.append(message)

    with (folder / "log").open("w") as log, start_blocking_portal() as portal:
        client = Client(stdio_client(parameters, log), mode=mode, message_handler=note)
        with portal.wrap_async_context_manager(client):
            yield Session(portal, client)
    assert unreadable == []
    assert "Traceback" not in (folder / "log").read_text()
