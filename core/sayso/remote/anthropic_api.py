"""Anthropic's messages protocol."""

from collections.abc import AsyncGenerator, Sequence
from typing import Any

import anthropic
import httpx2

from sayso.events import Message
from sayso.privacy.shielded import Shielded
from sayso.remote.protocol import TIMEOUT, Ending, PartialCall
from sayso.store.settings import Remote

_MAX_TOKENS = 8192


class AnthropicClient:
    def __init__(self, remote: Remote, http: httpx2.AsyncClient) -> None:
        self._model = remote.model
        self._sdk = anthropic.AsyncAnthropic(
            api_key="set by the connection",
            base_url=remote.url.removesuffix("/v1"),
            max_retries=0,
            timeout=TIMEOUT,
            http_client=http,
            open_telemetry=False,
        )

    async def models(self) -> list[str]:
        return [model.id for model in (await self._sdk.models.list(limit=1000)).data]

    async def stream(self, shielded: Shielded, ending: Ending) -> AsyncGenerator[str, None]:
        system = "\n\n".join(each.content for each in shielded.messages if each.role == "system")
        tools: list[Any] = [
            {"name": t["name"], "description": t["description"], "input_schema": t["parameters"]}
            for t in shielded.tools
        ]
        events = await self._sdk.messages.create(
            model=self._model,
            max_tokens=_MAX_TOKENS,
            system=system or anthropic.omit,
            messages=_turns(shielded.messages),
            tools=tools or anthropic.omit,
            stream=True,
        )
        async with events:
            async for event in events:
                if event.type == "message_start":
                    ending.tokens_in = event.message.usage.input_tokens
                elif event.type == "message_delta":
                    ending.reason = event.delta.stop_reason
                    ending.tokens_out = event.usage.output_tokens
                elif event.type == "content_block_start" and event.content_block.type == "tool_use":
                    block = event.content_block
                    ending.calls[event.index] = PartialCall(block.id, block.name)
                elif event.type == "content_block_delta":
                    if event.delta.type == "text_delta":
                        yield event.delta.text
                    elif event.delta.type == "input_json_delta":
                        ending.calls[event.index].arguments += event.delta.partial_json


def _turns(messages: Sequence[Message]) -> list[Any]:
    """Tool results go first in the user's turn that follows their calls."""
    turns: list[dict[str, Any]] = []
    for message in messages:
        blocks = _blocks(message)
        if message.role == "system" or not blocks:
            continue
        role = "assistant" if message.role == "assistant" else "user"
        if not turns or turns[-1]["role"] != role:
            turns.append({"role": role, "content": []})
        content = turns[-1]["content"] + blocks
        turns[-1]["content"] = sorted(content, key=lambda block: block["type"] != "tool_result")
    return turns


def _blocks(message: Message) -> list[dict[str, Any]]:
    if message.role == "tool":
        return [{"type": "tool_result", "tool_use_id": message.call_id, "content": message.content}]
    text = [{"type": "text", "text": message.content}] if message.content.strip() else []
    return text + [
        {"type": "tool_use", "id": call.id, "name": call.name, "input": call.arguments}
        for call in message.tool_calls
    ]
