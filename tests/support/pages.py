"""A page as its reader meets it: text, links, and forms that are sent as they are drawn."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urlencode, urljoin

INLINE = {"a", "b", "i", "em", "strong", "code"}
UNSEEN = {"script", "style", "title", "textarea", "template"}


def squeeze(text):
    return " ".join(text.split())


@dataclass(eq=False)
class Element:
    tag: str
    attrs: dict
    form: "Element | None" = None
    words: str = ""
    options: list = field(default_factory=list)

    @property
    def text(self):
        return squeeze(self.words)

    def says(self, text):
        return self.text.startswith(text) or self.attrs.get("aria-label", "").startswith(text)


class Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.elements, self.open, self.words = [], {}, []

    def handle_starttag(self, tag, attrs):
        element = Element(tag, {name: value or "" for name, value in attrs}, self.open.get("form"))
        if "template" not in self.open:
            self.elements.append(element)
        if tag == "option" and "select" in self.open:
            self.open["select"].options.append(element)
        if tag not in INLINE:
            self.handle_data(" ")
        if tag in {"form", "select", "option", "button", "a", *UNSEEN}:
            self.open[tag] = element

    def handle_endtag(self, tag):
        self.open.pop(tag, None)

    def handle_data(self, data):
        for tag, element in self.open.items():
            if tag != "form":
                element.words += data
        if UNSEEN.isdisjoint(self.open):
            self.words.append(data)


class Page:
    def __init__(self, reader, response):
        self.reader, self.response, self.status = reader, response, response.status_code
        self.url, self.html = response.wsgi_request.get_full_path(), response.content.decode()
        parser = Parser()
        parser.feed(self.html)
        self.elements, self.text = parser.elements, squeeze("".join(parser.words))

    def all(self, tag, text=""):
        return [element for element in self.elements if element.tag == tag and element.says(text)]

    def links(self, text=""):
        return [urljoin(self.url, link.attrs["href"]) for link in self.all("a", text) if "href" in link.attrs]

    def follow(self, text, nth=0):
        assert self.links(text), f"no link says {text!r} in: {self.text}"
        return self.reader.open(self.links(text)[nth])

    def form(self, having):
        """The form with a field of this name or, failing that, with a button that says so."""
        named = [element.form for element in self.elements if element.attrs.get("name") == having and element.form]
        found = named or [button.form for button in self.all("button", having) if button.form]
        assert found, f"no form has {having!r} in: {self.text}"
        return Form(self, found[0])

    def command_form(self):
        """The form that the page is there for, which posts to the page's own address."""
        here = self.url.partition("?")[0]
        return next(Form(self, form) for form in self.all("form") if form.attrs.get("action", "").startswith(here))

    def press(self, text, nth=0):
        buttons = [button for button in self.all("button", text) if "disabled" not in button.attrs]
        assert buttons, f"no button says {text!r} in: {self.text}"
        attrs = buttons[nth].attrs
        owners = [form for form in self.all("form") if "form" in attrs and form.attrs.get("id") == attrs["form"]]
        form = Form(self, owners[0] if owners else buttons[nth].form)
        form.action = attrs.get("formaction", form.action)
        if "name" in attrs:
            form.values[attrs["name"]] = [attrs["value"]]
        return form.submit()


class Form:
    def __init__(self, page, element):
        self.reader, self.method = page.reader, element.attrs.get("method", "get")
        self.action = urljoin(page.url, element.attrs.get("action", ""))
        self.values, self.controls = {}, {}
        for control in page.elements:
            if control.form is element and control.tag != "button" and "name" in control.attrs:
                self.controls[control.attrs["name"]] = control
                self.values.setdefault(control.attrs["name"], []).extend(self.drawn(control))

    @staticmethod
    def drawn(control):
        if control.tag == "textarea":
            # Browsers drop the first line break, and send the rest as CRLF.
            return [control.words.removeprefix("\n").replace("\n", "\r\n")]
        if control.tag == "select":
            chosen = [option for option in control.options if "selected" in option.attrs] or control.options
            return [option.attrs["value"] for option in chosen[:1]]
        if control.attrs.get("type") in ("checkbox", "radio"):
            return [control.attrs.get("value", "on")] if "checked" in control.attrs else []
        return [control.attrs.get("value", "")]

    def __getitem__(self, name):
        return ",".join(self.values[name])

    def filled(self, **typed):
        """True ticks a box, and False clears it."""
        assert typed.keys() <= self.values.keys(), f"the form has only {list(self.values)}"
        ticks = {name: ["on"] * value for name, value in typed.items() if isinstance(value, bool)}
        return self.values | typed | ticks

    def send(self, headers=None, /, **typed):
        """Returns the bare response."""
        return self.reader.post(self.action, self.filled(**typed), headers)

    def submit(self, /, **typed):
        """Returns the page that the browser ends on."""
        if self.method == "get":
            return self.reader.open(f"{self.action}?{urlencode(self.filled(**typed), doseq=True)}")
        return Page(self.reader, self.reader.post(self.action, self.filled(**typed), follow=True))
