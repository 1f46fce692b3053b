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
    story.querySelector(".cl-tabs").scrollIntoView({ block: "nearest" });
  }, { signal: listening.signal });
  return () => listening.abort();
}

export default { render };
