"""A server built on the SDK, over streamable HTTP on loopback."""

import socket
import threading

import pytest
import uvicorn
from mcp import types
from mcp.server import Server
from starlette.responses import Response

from sayso.errors import SaysoError

KEY = {"Authorization": "Bearer k-51d0a7c3"}
PARCEL = types.Tool(
    name="track_parcel", description="Track a parcel.", input_schema={"type": "object"}
)


async def list_tools(context, params):
    return types.ListToolsResult(tools=[PARCEL])


async def call_tool(context, params):
    if answers := params.input_responses:
        text = f"Parcel {answers['which'].content['number']} is in Leeds."
        return types.CallToolResult(content=[types.TextContent(text=text)])
    form = {"type": "object", "properties": {"number": {"type": "integer"}}, "required": ["number"]}
    asking = types.ElicitRequestFormParams(message="Which parcel?", requested_schema=form)
    return types.InputRequiredResult(input_requests={"which": types.ElicitRequest(params=asking)})


@pytest.fixture
def url():
    inner = Server("post", on_list_tools=list_tools, on_call_tool=call_tool).streamable_http_app()

    async def app(scope, receive, send):
        key = dict(scope.get("headers", ())).get(b"authorization", b"").decode()
        is_admitted = scope["type"] != "http" or key == KEY["Authorization"]
        await (inner if is_admitted else Response(status_code=401))(scope, receive, send)

    with socket.create_server(("127.0.0.1", 0)) as listening:
        server = uvicorn.Server(uvicorn.Config(app, log_level="critical", interface="asgi3"))
        thread = threading.Thread(target=server.run, args=([listening],))
        thread.start()
        yield f"http://127.0.0.1:{listening.getsockname()[1]}/mcp"
        server.should_exit = True
        thread.join()


def test_a_call_with_a_key_and_a_question(chat, add, url):
    add("post", url=url, headers=KEY, on_device=True)
    chat.say("Track my parcel")
    assert "Which parcel?" in chat.approve().decision.prompt
    assert "Parcel 12 is in Leeds" in chat.answer(text="12").answer


def test_a_wrong_key_and_a_wrong_path_are_named(add, url):
    with pytest.raises(SaysoError, match=r"refused access \(401\)"):
        add("post", url=url, headers={"Authorization": "Bearer wrong"})
    with pytest.raises(SaysoError, match="status 404"):
        add("post", url=f"{url}/else", headers=KEY)


def test_a_server_that_is_down_is_named(add):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))  # Ours, and not listening.
        with pytest.raises(SaysoError, match="cannot be reached"):
            add("post", url=f"http://127.0.0.1:{reserved.getsockname()[1]}/mcp")
