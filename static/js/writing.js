// Helps with writing a post: the buttons under its box, Ctrl+Enter, and pasting formatted text.

export const TEXTS = "textarea:is([name=text], [name=story], :has(+ .toolbar))";
export const boxOf = (button) => document.getElementById(button.closest("[data-box]")?.dataset.box ?? "post-text");

// Unlike setting the value, this can be undone with Ctrl+Z, and fires `input` for the draft.
function type(box, text) {
  box.focus();
  document.execCommand("insertText", false, text);
}

// Marks go around each line and inside its spaces, where Markdown needs them.
const LINE = /\S(?:.*\S)?/g;
const wrapped = (text, mark) => text.replace(LINE, (words) => mark + words + mark);

// Whether a text is already inside a mark. Two stars are bold, and a third is italic.
function isInside(text, mark) {
  const isOnlyBold = mark === "*" && /^\*\*[^*]/.test(text);
  return text.length > 2 * mark.length && text.startsWith(mark) && text.endsWith(mark) && !isOnlyBold;
}

// What was chosen stays chosen, so that another mark can be added, or this one taken off.
function wrap(box, mark) {
  const start = box.selectionStart;
  const chosen = box.value.slice(start, box.selectionEnd);
  if (!chosen.trim()) {
    type(box, chosen + mark + mark);
    box.selectionStart = box.selectionEnd -= mark.length;
    return;
  }
  const toggled = (words) => (isInside(words, mark) ? words.slice(mark.length, -mark.length) : mark + words + mark);
  type(box, chosen.replace(LINE, toggled));
  box.selectionStart = start;
}

function quote(box) {
  box.selectionStart = box.value.slice(0, box.selectionStart).lastIndexOf("\n") + 1;
  const lines = box.value.slice(box.selectionStart, box.selectionEnd).split("\n");
  type(box, lines.map((line) => `> ${line}`).join("\n"));
}

function mention(box, name) {
  box.selectionStart = box.selectionEnd;
  type(box, `${/\S$/.test(box.value.slice(0, box.selectionStart)) ? " " : ""}@${name} `);
}

// A reply for the same readers takes the typed text along (see `data-carries` in drafts.js), and a whisper stays one.
function carryInto(link) {
  const form = document.getElementById("post-box");
  const address = form && new URL(form.getAttribute("action"), location.href);
  const isSameRoom = address?.pathname.startsWith(link.pathname.replace(/story\/$/, ""));
  const to = address?.searchParams.get("to") ?? "";
  if (!isSameRoom || ![to, ""].includes(link.dataset.to)) return;
  if (to) link.search = new URLSearchParams({ reply: link.dataset.replies, to });
  address.searchParams.set("reply", link.dataset.replies);
  link.dataset.carries = address;
}

document.addEventListener(
  "click",
  ({ target }) => {
    const button = target.closest("[data-wraps], [data-quotes], [data-mentions], [data-replies]");
    if (!button) return;
    const { wraps, mentions, replies } = button.dataset;
    if (replies) carryInto(button);
    else if (wraps) wrap(boxOf(button), wraps);
    else if (mentions) mention(boxOf(button), mentions);
    else quote(boxOf(button));
  },
  true,
);

document.addEventListener("keydown", (event) => {
  const { target, key, ctrlKey, metaKey } = event;
  const button = key === "Enter" && (ctrlKey || metaKey) && target.matches("textarea") && target.form?.querySelector("button.primary");
  if (!button || event.repeat) return;
  event.preventDefault();
  target.form.requestSubmit(button);
});

// Pasting

const BLOCKS = "p, div, li, tr, blockquote, h1, h2, h3, h4, h5, h6";
// Editors give a style by a tag or by CSS, and Google Docs wraps all of a text in a <b> that is not bold.
const STYLES = [
  { mark: "**", tags: "b, strong, h1, h2, h3, h4, h5, h6", css: /font-weight:\s*(?:(bold|[6-9]00)|\w+)/ },
  { mark: "*", tags: "i, em", css: /font-style:\s*(?:(italic)|\w+)/ },
  { mark: "~~", tags: "s, del, strike", css: /text-decoration[\w-]*:[^;]*(line-through)/ },
  { mark: "||", tags: ".spoiler" },
];

// Each piece of text, with the marks that it needs.
function* runs(node, marks) {
  if (node.nodeType === Node.TEXT_NODE) return yield [node.data.replace(/\s+/g, " "), marks];
  if (!node.matches) return;
  if (node.matches("br")) return yield ["\n", []];
  const own = STYLES.filter(({ mark, tags, css }) => {
    const given = css && node.dataset?.style?.match(css);
    return given ? given[1] : node.matches(tags) || marks.includes(mark);
  }).map(({ mark }) => mark);
  const gap = node.matches(BLOCKS) ? [node.matches("div, li, tr") ? "\f" : "\n\n", []] : [node.matches("td, th") ? " " : "", marks];
  yield gap;
  if (node.matches("li")) yield [node.matches("ol > li") ? `${[...node.parentNode.children].indexOf(node) + 1}. ` : "* ", []];
  for (const child of node.childNodes) yield* runs(child, own);
  if (node.matches("a[href^=http]") && !node.textContent.includes("://")) yield [` (${node.getAttribute("href")})`, []];
  yield gap;
}

// Null if it has no style, as the plain text that comes with it is then the truer.
function markdownOf(html) {
  // The page's policy forbids inline styles even in a document that is only parsed.
  const inert = html.replace(/<style[^]*?<\/style>/gi, "").replace(/<[^>]+>/g, (tag) => tag.replace(/\sstyle=/i, " data-style="));
  const body = new DOMParser().parseFromString(inert, "text/html").body;
  const merged = [];
  for (const [text, marks] of runs(body, [])) {
    if (merged.at(-1)?.[1].join() === marks.join()) merged.at(-1)[0] += text;
    else if (text) merged.push([text, marks]);
  }
  if (!merged.some(([text, marks]) => marks.length && text.trim()) && body.querySelectorAll("p").length < 2) return null;
  const text = merged.map(([words, marks]) => marks.reduce(wrapped, words)).join("");
  return text.replace(/(\f(?:\*|\d+\.) )\s+/g, "$1").replace(/\s*[\n\f]\s*/g, (gap) => (/\n[^]*\n/.test(gap) ? "\n\n" : "\n")).trim();
}

document.addEventListener("paste", (event) => {
  const html = event.target.matches?.(TEXTS) && event.clipboardData.getData("text/html");
  const text = html && markdownOf(html);
  if (!text) return;
  event.preventDefault();
  type(event.target, text);
});
