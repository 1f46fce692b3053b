function render({ model, el }) {
  const listening = new AbortController();
  document.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-ask]");
    const board = el.closest(".cl");
    if (!button || !board?.contains(button)) return;
    const { ask, about, pool = "" } = button.dataset;
    model.send({ ask, about, pool });
    const story = board.querySelector(".cl-story");
    story.scrollTop = 0;
    // On a phone the answer opens below the cards, out of sight.
    if (story.getBoundingClientRect().top > button.getBoundingClientRect().bottom) story.scrollIntoView();
  }, { signal: listening.signal });
  // Enter in a panel's text field presses the button that the panel has marked for it.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input[type=text]")) return;
    if (!el.closest(".cl")?.contains(event.target)) return;
    event.target.closest(".cl-panel")?.querySelector(".cl-on-enter")?.click();
  }, { signal: listening.signal, capture: true });
  return () => listening.abort();
}

export default { render };
