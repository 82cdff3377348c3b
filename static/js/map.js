// The map is links drawn by the server. This adds arrow keys, selecting by dragging, and a PNG for forums.
{
  const cells = () => [...document.querySelectorAll("#map a")];
  const cellOf = (target) => target.closest?.("#map a");
  const at = (cell) => cell.dataset.at.split(",").map(Number);
  const painting = () => document.getElementById("map")?.dataset.mode === "paint";

  // A roving tabindex: the map is one stop for Tab, rather than one per square.
  function setTabStop(current) {
    cells().forEach((cell) => cell.setAttribute("tabindex", cell === current ? 0 : -1));
  }

  const current = () => document.querySelector("#map [aria-current]") ?? cells()[0];

  function centre(cell) {
    const map = document.getElementById("map");
    const [box, frame] = [cell, map].map((element) => element.getBoundingClientRect());
    map.scrollBy(box.x - frame.x - (frame.width - box.width) / 2, box.y - frame.y - (frame.height - box.height) / 2);
  }

  if (current()) {
    setTabStop(current());
    centre(current());
  }
  document.addEventListener("redrawn", ({ detail }) => {
    if (!current()) return;
    setTabStop(cellOf(document.activeElement) ?? current());
    if (detail.own && !painting()) centre(current());
  });

  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  document.addEventListener("keydown", (event) => {
    const from = cellOf(event.target);
    if (!from || !ARROWS[event.key]) return;
    event.preventDefault();
    // Steps over holes in the map.
    for (let steps = 1; steps < 64; steps++) {
      const place = at(from).map((value, axis) => value + ARROWS[event.key][axis] * steps);
      const next = document.querySelector(`#map [data-at="${place}"]`);
      if (next) return setTabStop(next), next.focus();
    }
  });

  function writeSelection() {
    const runs = [];
    for (const cell of document.querySelectorAll("#map .picked")) {
      const run = runs.at(-1);
      if (run && String(at(run.last)) === String([at(cell)[0] - 1, at(cell)[1]])) run.last = cell;
      else runs.push({ first: cell, last: cell });
    }
    const name = ({ first, last }) => first.dataset.square + (last === first ? "" : `:${last.dataset.square}`);
    document.getElementById("selection").value = runs.map(name).join(", ");
  }

  let drag = null;
  document.addEventListener("pointerdown", (event) => {
    const cell = cellOf(event.target);
    // A finger scrolls the map, and selects by tapping.
    drag = cell && painting() && event.pointerType === "mouse" && !event.button ? { from: cell } : null;
    if (!drag) return;
    event.preventDefault();
    drag.before = new Set(document.querySelectorAll("#map .picked"));
  });
  document.addEventListener("pointerover", (event) => {
    const to = cellOf(event.target);
    if (!drag || !to || !event.buttons) return;
    drag.moved = true;
    const corners = [at(drag.from), at(to)];
    const inside = (value, axis) => (value - corners[0][axis]) * (value - corners[1][axis]) <= 0;
    const adds = !drag.before.has(drag.from);
    cells().forEach((cell) => cell.classList.toggle("picked", at(cell).every(inside) ? adds : drag.before.has(cell)));
    writeSelection();
  });
  document.addEventListener("reset", () => cells().forEach((cell) => cell.classList.remove("picked")));

  document.addEventListener("click", async (event) => {
    const cell = cellOf(event.target);
    if (!cell || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    setTabStop(cell);
    if (painting()) {
      if (!drag?.moved || !event.detail) cell.classList.toggle("picked");
      return writeSelection();
    }
    document.querySelector("#map [aria-current]")?.removeAttribute("aria-current");
    cell.setAttribute("aria-current", "true");
    history.replaceState(null, "", cell.getAttribute("href"));
    await htmx.ajax("GET", location.href, { source: "#square", target: "#square" });
    document.querySelector("#square > :is(.action, p)")?.scrollIntoView({ block: "nearest" });
  });

  // Few forums take SVG.
  document.addEventListener("click", async (event) => {
    const link = event.target.closest("[data-png]");
    if (!link) return;
    event.preventDefault();
    const image = Object.assign(new Image(), { src: `${link.href}${link.search ? "&" : "?"}at=${Date.now()}` });
    await image.decode();
    const scale = image.width > 1200 ? 1 : 2;
    const canvas = Object.assign(document.createElement("canvas"), {
      width: image.width * scale,
      height: image.height * scale,
    });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    canvas.toBlob((blob) => {
      Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: link.dataset.png }).click();
    });
  });
}
