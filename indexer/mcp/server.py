"""Serve the tools on standard input and output, with the official SDK."""

import asyncio
import logging
from importlib.metadata import version
from typing import Any

from mcp import types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from indexer.errors import PaperfacetError
from indexer.mcp.arguments import input_schema
from indexer.mcp.background import in_background
from indexer.mcp.connection import Connection
from indexer.mcp.limits import MAX_ERROR, clipped
from indexer.mcp.tools import INSTRUCTIONS, TOOLS, call_tool

_log = logging.getLogger(__name__)

_READ_ONLY = types.ToolAnnotations(
    read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False
)


def serve(connection: Connection) -> None:
    """Answer requests until standard input closes."""

    async def run() -> None:
        server = make_server(connection)
        # While this is open, anything else that is written to standard output goes to the log.
        async with stdio_server() as (requests, answers):
            connection.start()
            await server.run(requests, answers, server.create_initialization_options())

    asyncio.run(run())


def make_server(connection: Connection) -> Server[Any]:
    async def list_tools(
        _: ServerRequestContext[Any], __: types.PaginatedRequestParams | None
    ) -> types.ListToolsResult:
        tools = [
            types.Tool(
                name=name,
                title=tool.title,
                description=tool.description,
                input_schema=input_schema(tool.arguments),
                annotations=_READ_ONLY,
            )
            for name, tool in TOOLS.items()
        ]
        return types.ListToolsResult(tools=tools)

    async def call(
        _: ServerRequestContext[Any], request: types.CallToolRequestParams
    ) -> types.CallToolResult:
        # A call that waits for the engine must not hold up other requests, or the server's end.
        return await asyncio.wrap_future(in_background(lambda: _result(connection, request)))

    return Server(
        "paperfacet",
        version=version("paperfacet"),
        instructions=INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call,
    )


def _result(connection: Connection, request: types.CallToolRequestParams) -> types.CallToolResult:
    is_error = True
    try:
        texts, is_error = call_tool(connection, request.name, request.arguments or {}), False
    except PaperfacetError as error:
        texts = [clipped(str(error), MAX_ERROR)]
    except Exception:
        _log.exception("The tool %s failed.", request.name)
        texts = ["Paperfacet failed at this call. The server's log has the cause."]
    content: list[types.ContentBlock] = [types.TextContent(type="text", text=it) for it in texts]
    return types.CallToolResult(content=content, is_error=is_error)
