// Steps through the story. A chapter's data is its distinct lines of HTML, and what each step changes.
"use strict";

(() => {
  const EARLIER = 6;
  const PAUSE = 1600;
  const KEPT = 8;
  const chapters = ledger.chapters();
  const [slider, session, place, play, earlier] = ["position", "session", "place", "play", "earlier"]
    .map((id) => document.getElementById(id));
  const last = Number(slider.max);
  const drawn = new WeakMap();
  let loaded = [];
  let position = 1;
  let playing = null;
  let noting = null;

  function piecesAt({ lines, steps }, step) {
    const pieces = new Map();
    const entries = [];
    for (const changes of steps.slice(0, step + 1)) {
      for (const [key, change] of Object.entries(changes)) {
        pieces.set(key, Array.isArray(change) ? change : Object.assign([...pieces.get(key)], change));
      }
      entries.push(pieces.get("entry"));
    }
    const read = (numbers = []) => numbers.map((number) => lines[number]);
    return { piece: (key) => read(pieces.get(key)), earlier: entries.slice(-EARLIER - 1, -1).map(read) };
  }

  function draw(element, lines) {
    const html = lines.join("\n");
    if (drawn.get(element) !== html) element.innerHTML = html;
    drawn.set(element, html);
  }

  async function show(wanted) {
    const n = position = Math.min(Math.max(wanted, 1), last);
    const chapter = chapters.find((each) => each.last >= n);
    slider.value = n;
    session.value = [...session.options].filter((each) => Number(each.value) <= n).pop().value;
    loaded = [...loaded.filter((each) => each !== chapter), chapter];
    if (loaded.length > KEPT) ledger.forget(loaded.shift());
    const data = await ledger.load(chapter).catch(pause);
    if (!data || n !== position) return;
    const now = piecesAt(data, n - chapter.first);
    for (const element of document.querySelectorAll("[data-piece]")) draw(element, now.piece(element.dataset.piece));
    for (const group of document.querySelectorAll("[data-group]")) {
      const names = now.piece(group.dataset.group);
      group.parentElement.hidden = !names.length;
      draw(group, names.flatMap((name) => now.piece(`card ${name}`)));
    }
    draw(earlier, now.earlier.reverse().flat());
    place.textContent = slider.ariaValueText = place.dataset.text.replace("#", n);
    // Not at each step: Safari allows only so many of these.
    clearTimeout(noting);
    noting = setTimeout(() => history.replaceState(null, "", `#${n}`), 400);
  }

  function pause() {
    clearInterval(playing);
    playing = null;
    play.textContent = play.dataset.play;
  }

  function go(n) {
    pause();
    show(n);
  }

  play.addEventListener("click", () => {
    if (playing) return pause();
    play.textContent = play.dataset.pause;
    playing = setInterval(() => (position < last ? show(position + 1) : pause()), PAUSE);
    show(position < last ? position + 1 : 1);
  });
  document.getElementById("back").addEventListener("click", () => go(position - 1));
  document.getElementById("forward").addEventListener("click", () => go(position + 1));
  slider.addEventListener("input", () => go(Number(slider.value)));
  session.addEventListener("change", () => go(Number(session.value)));
  addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && !event.altKey && !event.metaKey && !event.target.matches("input, select")) go(position + step);
  });

  const linked = () => go(parseInt(location.hash.slice(1), 10) || position);
  addEventListener("hashchange", linked);
  linked();
})();
