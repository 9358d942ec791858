"""The chat completions protocol, which OpenAI and most other servers speak."""

import json
from collections.abc import AsyncGenerator, Sequence
from typing import Any

import httpx2
import openai

from sayso.events import Message
from sayso.privacy.shielded import Shielded
from sayso.remote.protocol import TIMEOUT, Ending, PartialCall
from sayso.store.settings import Remote


class OpenAIClient:
    def __init__(self, remote: Remote, http: httpx2.AsyncClient) -> None:
        self._model = remote.model
        self._sdk = openai.AsyncOpenAI(
            api_key="set by the connection",
            base_url=remote.url,
            max_retries=0,
            timeout=TIMEOUT,
            http_client=http,
        )

    async def models(self) -> list[str]:
        return [model.id for model in (await self._sdk.models.list()).data]

    async def stream(self, shielded: Shielded, ending: Ending) -> AsyncGenerator[str, None]:
        tools: list[Any] = [{"type": "function", "function": tool} for tool in shielded.tools]
        chunks = await self._sdk.chat.completions.create(
            model=self._model,
            messages=_turns(shielded.messages),
            tools=tools or openai.omit,
            stream=True,
            stream_options={"include_usage": True},
        )
        async with chunks:
            async for chunk in chunks:
                if chunk.usage:
                    ending.tokens_in = chunk.usage.prompt_tokens
                    ending.tokens_out = chunk.usage.completion_tokens
                for choice in chunk.choices or ():
                    ending.reason = choice.finish_reason or ending.reason
                    if not choice.delta:
                        continue
                    for fragment in choice.delta.tool_calls or ():
                        _gather(ending.calls, fragment)
                    if text := choice.delta.content or choice.delta.refusal:
                        yield text


def _gather(calls: dict[int, PartialCall], fragment: Any) -> None:
    # Some servers give no index, and send each call whole.
    call = calls.setdefault(len(calls) if fragment.index is None else fragment.index, PartialCall())
    call.id = fragment.id or call.id
    if fragment.function:
        call.name = fragment.function.name or call.name
        call.arguments += fragment.function.arguments or ""


def _turns(messages: Sequence[Message]) -> list[Any]:
    turns: list[dict[str, Any]] = []
    for message in messages:
        if turns and turns[-1]["role"] == message.role in ("system", "user"):
            # Many chat templates refuse two turns in a row from the same side.
            turns[-1]["content"] += f"\n\n{message.content}"
            continue
        turn: dict[str, Any] = {"role": message.role, "content": message.content}
        if message.call_id:
            turn["tool_call_id"] = message.call_id
        if message.tool_calls:
            turn["tool_calls"] = [
                {
                    "id": call.id,
                    "type": "function",
                    "function": {
                        "name": call.name,
                        "arguments": json.dumps(call.arguments, ensure_ascii=False),
                    },
                }
                for call in message.tool_calls
            ]
        turns.append(turn)
    return turns
