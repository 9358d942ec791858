"""A site's pages as HTML, in the site's own look."""

from html import escape

from .site import (
    Deed,
    Field,
    Fold,
    Form,
    Page,
    Radios,
    Rows,
    Section,
    Site,
    State,
    Tabs,
    below,
    slug,
)

_STYLE = """body{font:15px sans-serif;margin:0}header,main,footer,aside{padding:12px 24px}
header{background:#234;color:#fff}header a{color:#fff}nav a,footer a{margin-right:16px}
aside{float:left;width:170px}aside+main{margin-left:220px}footer{clear:both}
td,th{padding:4px 10px;text-align:left}form.inline{display:inline}fieldset label{display:block}
.card{border:1px solid #ccc;margin:8px 0;padding:8px}.field,details{margin:8px 0}"""
_SWITCH_TABS = """for (const tab of document.querySelectorAll('[role=tab]')) tab.onclick = () => {
  for (const each of tab.parentNode.children) {
    each.setAttribute('aria-selected', each === tab);
    document.getElementById(each.getAttribute('aria-controls')).hidden = each !== tab;
  }
}"""


def address_of(path: str, thing: Form | Deed) -> str:
    """Where it posts to. A deed's confirmation page has the same address."""
    return below(path, f"{thing.name} form" if isinstance(thing, Form) else thing.key)


class Markup:
    def __init__(self, site: Site, state: State, path: str):
        self._site, self._look, self._state, self._path = site, site.look, state, path

    def page(self, *, saved: bool) -> str:
        page = self._site.pages[self._path]
        body = f'<p role="status">{escape(self._look.saved)}</p>' if saved else ""
        body += self._blocks(page.blocks)
        if self._look.menu == "tiles" and page is self._site.home:
            body += "".join(self._link("/", each) for each in self._site.menu)
        return self._document(page.label, body)

    def confirmation(self, deed: Deed) -> str:
        body = f"<p>{escape(deed.key)}. Are you sure?</p>{self._post(deed, deed.confirm)}"
        return self._document("Please confirm", f'{body} <a href="{self._path}">Go back</a>')

    def _document(self, title: str, body: str) -> str:
        site = self._site
        links = [_anchor("/", page) for page in site.menu]
        bar = f"<nav>{' '.join(links)}</nav>" if self._look.menu == "bar" else ""
        items = "".join(f"<li>{link}</li>" for link in links)
        side = f"<aside><ul>{items}</ul></aside>" if self._look.menu == "side" else ""
        footer = " ".join(_anchor("/", page) for page in site.footer)
        script = f"<script>{_SWITCH_TABS}</script>" if 'role="tab"' in body else ""
        return (
            f'<!doctype html><html lang="en"><head><meta charset="utf-8">'
            f"<title>{escape(' | '.join(dict.fromkeys((title, site.name))))}</title>"
            f'<link rel="icon" href="data:,"><style>{_STYLE}</style></head><body>'
            f'<header><a href="/">{escape(site.name)}</a>{bar}</header>{side}'
            f"<main><h1>{escape(title)}</h1>{body}</main><footer>{footer}</footer>{script}"
            "</body></html>"
        )

    def _blocks(self, blocks) -> str:
        return " ".join(map(self._block, blocks))

    def _block(self, block) -> str:
        match block:
            case Page():
                return self._link(self._path, block)
            case Form():
                return self._form(block)
            case Deed():
                return self._deed(block)
            case Rows():
                return self._rows(block)
            case Tabs():
                return self._tabs(block)
            case Fold():
                summary = f"<summary>{escape(block.label)}</summary>"
                return f"<details>{summary}{self._blocks(block.blocks)}</details>"
            case Section():
                heading = f"<h2>{escape(block.label)}</h2>"
                return f"<section>{heading}{self._blocks(block.blocks)}</section>"
        return f"<p>{escape(block)}</p>"

    def _link(self, parent: str, page: Page) -> str:
        link, blurb = _anchor(parent, page), escape(page.blurb)
        if self._look.menu == "tiles":
            return f'<div class="card"><h3>{link}</h3><p>{blurb}</p></div>'
        return f"<p>{link} <small>{blurb}</small></p>"

    def _tabs(self, tabs: Tabs) -> str:
        heads = panels = ""
        for index, tab in enumerate(tabs.blocks):
            heads += (
                f'<button type="button" role="tab" aria-controls="{slug(tab.label)}" '
                f'aria-selected="{str(not index).lower()}">{escape(tab.label)}</button>'
            )
            panels += f'<div role="tabpanel" id="{slug(tab.label)}"{" hidden" * bool(index)}>'
            panels += f"{self._blocks(tab.blocks)}</div>"
        return f'<div role="tablist">{heads}</div>{panels}'

    def _rows(self, rows: Rows) -> str:
        lines = []
        for cells, beside in rows.rows:
            name, *rest = map(escape, cells)
            ends = _anchor(self._path, beside[0], rows.link) if rows.link else self._blocks(beside)
            if self._look.rows == "table":
                lines.append(f"<tr>{''.join(f'<td>{c}</td>' for c in (name, *rest, ends))}</tr>")
            elif self._look.rows == "list":
                lines.append(f"<li><strong>{name}</strong> ({', '.join(rest)}) {ends}</li>")
            else:
                facts = " · ".join(f"{h}: {c}" for h, c in zip(rows.header[1:], rest, strict=True))
                lines.append(f'<div class="card"><h3>{name}</h3><p>{facts}</p>{ends}</div>')
        head, body = "".join(f"<th>{escape(n)}</th>" for n in (*rows.header, "")), "".join(lines)
        table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        return {"table": table, "list": f"<ul>{body}</ul>", "cards": body}[self._look.rows]

    def _deed(self, deed: Deed) -> str:
        if self._state[deed.key]:
            return f"<em>{escape(deed.label)}: done</em>"
        if deed.confirm:
            return f'<a href="{address_of(self._path, deed)}">{escape(deed.label)}</a>'
        return self._post(deed, deed.label)

    def _post(self, deed: Deed, label: str) -> str:
        action = address_of(self._path, deed)
        return f'<form class="inline" method="post" action="{action}">{self._button(label)}</form>'

    def _button(self, label: str) -> str:
        if self._look.buttons == "input":
            return f'<input type="submit" value="{escape(label)}">'
        return f'<button type="submit">{escape(label)}</button>'

    def _form(self, form: Form) -> str:
        fields = "".join(map(self._field, form.fields))
        if self._look.fields == "table":
            fields = f"<table>{fields}</table>"
        action = address_of(self._path, form)
        return f'<form method="post" action="{action}">{fields}{self._button(form.button)}</form>'

    def _field(self, field: Field) -> str:
        text, control = escape(field.label), self._control(field)
        hint = f" <small>{escape(field.hint)}</small>" if field.hint else ""
        label = f'<label for="{field.name}">{text}</label>'
        is_table = self._look.fields == "table"
        if isinstance(field, Radios):
            group = f"<fieldset><legend>{text}</legend>{control}{hint}</fieldset>"
            return f'<tr><td colspan="2">{group}</td></tr>' if is_table else group
        if is_table:
            return f"<tr><th>{label}</th><td>{control}{hint}</td></tr>"
        is_wrapped = self._look.fields == "wrapped"
        parts = [text if is_wrapped else label, control]
        both = " ".join(reversed(parts) if isinstance(field.value, bool) else parts)
        return f'<div class="field">{f"<label>{both}</label>" if is_wrapped else both}{hint}</div>'

    def _control(self, field: Field) -> str:
        value, named = self._state[field.label], f'id="{field.name}" name="{field.name}"'
        if isinstance(value, bool):
            return f'<input type="checkbox" {named}{" checked" * value}>'
        if isinstance(field, Radios):
            return "".join(
                f'<label><input type="radio" name="{field.name}" value="{slug(each)}"'
                f"{' checked' * (each == value)}> {escape(each)}</label>"
                for each in field.options
            )
        if field.options:
            options = "".join(
                f'<option value="{slug(o)}"{" selected" * (o == value)}>{escape(o)}</option>'
                for o in field.options
            )
            return f"<select {named}>{options}</select>"
        kind = "email" if "@" in field.value else "text"
        return f'<input type="{kind}" {named} value="{escape(value)}" size="36">'


def _anchor(parent: str, page: Page, label: str = "") -> str:
    return f'<a href="{below(parent, page.label)}">{escape(label or page.label)}</a>'
