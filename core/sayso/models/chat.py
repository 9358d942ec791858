"""Turns a prompt into a model's tokens, by the model's own chat template."""

import json
import re
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, NoReturn

import jinja2
import jinja2.sandbox
from tokenizers import AddedToken, Tokenizer, normalizers

from sayso.errors import SaysoError
from sayso.models.engine import Prompt
from sayso.models.files import Damaged, read_json

_BREAK = "\ufdd0"
"""A noncharacter. Put inside a control token's text, it keeps the tokenizer from seeing the token,
and is then dropped by the normalizer: so a document cannot end its turn and speak as the user."""

_MARKUP = re.compile(r"<.+>|\[.+\]")

Turn = dict[str, str]


class Chat:
    """Raises `SaysoError` with a clause that names what is wrong with the folder."""

    def __init__(self, folder: Path) -> None:
        self.file = folder / "tokenizer.json"
        settings = _optional_json(folder / "tokenizer_config.json")
        self._source = _template_source(folder, settings)
        self._tokenizer = _tokenizer(self.file)
        added = self._tokenizer.get_added_tokens_decoder()
        self.control = {number for number, token in added.items() if token.special}
        self.markup = {
            number: token.content
            for number, token in added.items()
            if token.special or _MARKUP.fullmatch(token.content)
        }
        """Control tokens, and others such as `<tool_call>` that give a conversation its shape."""
        self._markup = re.compile("|".join(map(re.escape, self.markup.values())) or "(?!)")
        self._names = {
            key: value["content"] if isinstance(value, dict) else value
            for key, value in settings.items()
            if key.endswith("_token") and isinstance(value, str | dict)
        }
        ends = [self._tokenizer.token_to_id(self._names.get("eos_token", ""))]
        for file in ("generation_config.json", "config.json"):
            listed = _optional_json(folder / file).get("eos_token_id")
            ends += listed if isinstance(listed, list) else [listed]
        self.ends = [end for end in dict.fromkeys(ends) if end is not None and end < self.size]
        """The tokens that end the model's turn."""
        if not self.ends:
            raise SaysoError("it names no token that ends a turn")

    @cached_property
    def size(self) -> int:
        return int(self._tokenizer.get_vocab_size())

    def encode(self, prompt: Prompt) -> list[int]:
        return self.continued(self.render(prompt), prompt.prefill)

    def render(self, prompt: Prompt) -> str:
        """The text up to where the model's turn opens, for `continued`."""
        turns = [{"role": m.role, "content": self._plain(m.content)} for m in prompt.messages]
        tools = json.loads(self._plain(json.dumps(prompt.tools, ensure_ascii=False)))
        if tools and "tools" not in self._source:
            turns, tools = with_tools_listed(turns, tools), []
        functions = [{"type": "function", "function": tool} for tool in tools] or None
        try:
            try:
                return self._apply(turns, functions)
            except jinja2.TemplateError:
                return self._apply(alternating(turns), functions)
        except Exception as error:  # A template is a program, and can fail in any way.
            raise SaysoError(
                f"The model's chat template failed ({error}). Choose another model."
            ) from error

    def continued(self, rendered: str, text: str) -> list[int]:
        """The tokens of a rendered prompt, with plain text after it."""
        whole = (rendered + self._plain(text)).encode("utf-8", "replace").decode()
        return list(self._tokenizer.encode(whole, add_special_tokens=False).ids)

    def last_turn(self, rendered: str) -> str:
        """The end of a rendered prompt, from its last control token: no token spans that point."""
        starts = [match.start() for match in self._markup.finditer(rendered)]
        return rendered[starts[-1] if starts else 0 :]

    def _plain(self, text: str) -> str:
        text = text.replace(_BREAK, "")
        while self._markup.search(text):
            text, before = self._markup.sub(lambda m: _BREAK.join(m[0]), text), text
            if text == before:
                break
        return text

    def _apply(self, turns: list[Turn], tools: list[dict[str, Any]] | None) -> str:
        return self._template.render(
            messages=turns,
            tools=tools,
            add_generation_prompt=True,
            enable_thinking=False,
            thinking=False,
            **self._names,
        )

    @cached_property
    def _template(self) -> jinja2.Template:
        # A template comes with the download, so it runs in Jinja's sandbox.
        sandbox = jinja2.sandbox.ImmutableSandboxedEnvironment(
            trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
        )
        sandbox.filters["tojson"] = lambda x, **how: json.dumps(x, **{"ensure_ascii": False} | how)
        sandbox.globals["raise_exception"] = _refuse
        sandbox.globals["strftime_now"] = lambda form: datetime.now().strftime(form)
        # `generation` blocks only mark text for training.
        source = re.sub(r"(\{%-?\s*(?:end)?)generation(?=\s*-?%\})", r"\1with", self._source)
        return sandbox.from_string(source)


def _tokenizer(file: Path) -> Tokenizer:
    try:
        tokenizer = Tokenizer.from_file(str(file))
    except Exception as error:  # The library raises nothing narrower.
        if not file.exists():
            raise SaysoError(f"it has no {file.name}") from error
        raise Damaged(f"{file.name} is damaged") from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.add_tokens(
        [
            AddedToken(t.content, lstrip=t.lstrip, rstrip=t.rstrip, normalized=False)
            for t in tokenizer.get_added_tokens_decoder().values()
            if t.normalized
        ]
    )
    steps = [normalizers.Replace(_BREAK, ""), tokenizer.normalizer]
    tokenizer.normalizer = normalizers.Sequence([step for step in steps if step is not None])
    return tokenizer


def _template_source(folder: Path, settings: dict[str, Any]) -> str:
    file = folder / "chat_template.jinja"
    source = file.read_text("utf-8", "replace") if file.is_file() else settings.get("chat_template")
    if isinstance(source, list):
        source = {each["name"]: each["template"] for each in source}.get("default")
    if not source:
        raise SaysoError("it has no chat template, so it was not trained to follow instructions")
    return str(source)


def _optional_json(path: Path) -> dict[str, Any]:
    return read_json(path) if path.exists() else {}


def with_tools_listed(turns: list[Turn], tools: list[Any]) -> list[Turn]:
    """For a model whose template has no place for tools."""
    listed = "\n".join(["Tools:", *(json.dumps(tool, ensure_ascii=False) for tool in tools)])
    if turns and turns[0]["role"] == "system":
        return [{"role": "system", "content": f"{turns[0]['content']}\n\n{listed}"}, *turns[1:]]
    return [{"role": "system", "content": listed}, *turns]


def alternating(turns: list[Turn]) -> list[Turn]:
    """For templates that take no system turn, or no two turns in a row from one side."""
    merged: list[Turn] = []
    for turn in turns:
        role = "assistant" if turn["role"] == "assistant" else "user"
        earlier = [merged.pop()["content"]] if merged and merged[-1]["role"] == role else []
        merged.append({"role": role, "content": "\n\n".join([*earlier, turn["content"]])})
    return merged


def _refuse(message: str) -> NoReturn:
    raise jinja2.TemplateError(message)
