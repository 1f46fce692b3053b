const SHORTCUTS = { KeyZ: "undo", KeyY: "redo", KeyN: "next" };

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function render({ model, el }) {
  const input = element("input", { type: "text", autocomplete: "off", spellcheck: false });
  const button = element("button", { type: "submit", className: "cl-button primary" });
  const list = element("ul", { className: "cl-suggestions", role: "listbox", hidden: true });
  const status = element("p", { className: "cl-status", role: "status" });
  const form = element("form", { className: "cl-command" }, input, button);
  el.classList.add("cl-command-bar");
  const missed = element("ul", { className: "cl-missed", role: "alert" });
  el.append(form, element("div", { className: "cl-assist" }, list, status), missed);

  const earlier = [];
  let recalled = 0;
  let suggestions = [];
  let chosen = -1;
  let unanswered = 0;

  function say(text, kind = "") {
    status.textContent = text || model.get("words").keys;
    status.className = `cl-status ${kind}`;
  }

  function translate() {
    const words = model.get("words");
    input.placeholder = words.placeholder;
    input.ariaLabel = list.ariaLabel = words.label;
    button.textContent = words.button;
    say("");
  }

  function suggest(found, at = -1) {
    [suggestions, chosen] = [found, at];
    list.hidden = !found.length;
    list.replaceChildren(...found.map((each, index) => {
      const row = element("li", { role: "option", title: each.help, textContent: each.label });
      row.ariaSelected = String(index === at);
      row.addEventListener("mousedown", (event) => {
        event.preventDefault();
        write(each.line);
      });
      return row;
    }));
  }

  function ask() {
    suggest([]);
    model.send({ type: "complete", line: input.value });
  }

  function write(line) {
    input.value = line;
    input.focus();
    ask();
  }

  function run(line, typed = false) {
    model.send({ type: "submit", line, typed });
  }

  // A refused line that cannot go back into the bar stays in sight until it is dealt with.
  function keep({ line, text }) {
    const words = model.get("words");
    const again = element("button", { className: "cl-button", textContent: words.again });
    const dismiss = element("button", { className: "cl-button", textContent: words.dismiss });
    const said = element("p", { className: "cl-notice refused" }, `${words.missed} ${line}\n${text}`);
    const row = element("li", {}, said, again, dismiss);
    again.addEventListener("click", () => write(line));
    for (const each of [again, dismiss]) each.addEventListener("click", () => row.remove());
    missed.append(row);
  }

  // The bar empties at once, so a second Enter logs nothing twice and the next line can be typed.
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const line = input.value.trim();
    if (!line) return;
    if (earlier.at(-1) !== line) earlier.push(line);
    recalled = earlier.length;
    input.value = "";
    suggest([]);
    unanswered += 1;
    run(line, true);
  });

  input.addEventListener("input", ask);
  input.addEventListener("blur", () => suggest([]));
  input.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const tab = event.key === "Tab" && !event.shiftKey;
    if (suggestions.length && (tab || (event.key === "Enter" && chosen >= 0))) {
      write(suggestions[Math.max(chosen, 0)].line);
    } else if (step && suggestions.length) {
      suggest(suggestions, Math.min(Math.max(chosen + step, -1), suggestions.length - 1));
      if (suggestions[chosen]?.help) say(suggestions[chosen].help);
    } else if (step && input.value === (earlier[recalled] ?? "")) {
      recalled = Math.min(Math.max(recalled + step, 0), earlier.length);
      input.value = earlier[recalled] ?? "";
    } else if (event.key === "Escape") {
      suggest([]);
    } else {
      return;
    }
    event.preventDefault();
  });

  model.on("change:words", translate);
  model.on("msg:custom", (message) => {
    if (message.type === "answer") {
      if (message.typed) unanswered = Math.max(unanswered - 1, 0);
      const refused = message.typed && !message.ok;
      if (refused && (input.value || unanswered)) return keep(message);
      say(message.text, message.ok ? "done" : "refused");
      if (refused) {
        input.value = message.line;
        recalled = earlier.lastIndexOf(message.line);
      }
    } else if (message.line === input.value) {
      say(message.hint || message.suggestions[0]?.help);
      if (document.activeElement === input) suggest(message.suggestions);
    }
  });

  const listening = new AbortController();
  function onBoard(type, listener, capture = false) {
    document.addEventListener(type, (event) => {
      const board = el.closest(".cl");
      if (board && (board.contains(event.target) || event.target === document.body)) listener(event);
    }, { signal: listening.signal, capture });
  }

  onBoard("click", (event) => {
    const { run: ready, fill, word } = event.target.closest("button")?.dataset ?? {};
    if (ready && event.detail < 2) run(ready);  // A double click is one click.
    if (fill) write(`${fill} `);
    if (word) write(`${input.value.trimEnd()} ${word} `.trimStart());
  });
  // So it is on Undo and Redo, whose own listeners never get the second click.
  onBoard("click", (event) => {
    if (event.detail > 1 && event.target.closest(".cl-steps")) event.stopPropagation();
  }, true);
  onBoard("keydown", (event) => {
    // With Ctrl too it is AltGr; on a Mac, Option+N begins an ñ.
    const shortcut = event.altKey && !event.ctrlKey && event.key !== "Dead" && SHORTCUTS[event.code];
    if (!shortcut || event.repeat) return;
    event.preventDefault();
    run(shortcut);
  });
  // A form opens below the tracker, where there may be no room for it.
  onBoard("change", (event) => {
    const forms = event.target.closest(".cl-chooser")?.parentElement;
    if (!forms || !event.target.selectedIndex) return;
    const built = new ResizeObserver(() => forms.scrollIntoView({ block: "nearest" }));
    built.observe(forms);
    setTimeout(() => built.disconnect(), 1500);
  });
  // In a list of names a plain click adds or removes one, without Ctrl.
  onBoard("mousedown", (event) => {
    const select = event.target.closest("select[multiple]");
    if (!select || event.target.tagName !== "OPTION") return;
    event.preventDefault();
    event.target.selected = !event.target.selected;
    select.dispatchEvent(new Event("change", { bubbles: true }));
  });

  // The page is shown some time after it is built, and only then can the bar take the cursor.
  const shown = new IntersectionObserver((entries) => {
    if (!entries.some((each) => each.isIntersecting)) return;
    shown.disconnect();
    if (document.activeElement === document.body) input.focus();
  });
  shown.observe(input);

  translate();
  return () => listening.abort();
}

export default { render };
