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
  return () => listening.abort();
}

export default { render };
