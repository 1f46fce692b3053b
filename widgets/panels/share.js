// On plain HTTP there is no clipboard API, so the older way is tried as well.
async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

function render({ model, el }) {
  const stop = new AbortController();
  let pressed = null;

  // A repaint replaces the button that had the focus: it goes to the one now in its place.
  const repaints = new MutationObserver(() => {
    if (!pressed || pressed.isConnected) return;
    const { place } = pressed.dataset;
    pressed = null;
    el.closest(".cl-share")?.querySelector(`[data-place="${place}"]`)?.focus();
  });

  document.addEventListener("click", async ({ target }) => {
    const panel = el.closest(".cl-share");
    if (!panel?.contains(target)) return;
    if (target.matches("input")) target.select();
    const button = target.closest("[data-share]");
    if (!button) return;
    const card = button.closest("[data-viewer]");
    if (button.dataset.share === "copy") {
      const said = card.querySelector("output");
      said.value = said.dataset[(await copy(card.querySelector("input"))) ? "copied" : "selected"];
      setTimeout(() => { said.value = ""; }, 4000);
      return;
    }
    pressed = button;
    repaints.observe(panel, { childList: true, subtree: true });
    model.send({ share: button.dataset.share, viewer: card?.dataset.viewer ?? "" });
  }, { signal: stop.signal });

  return () => {
    stop.abort();
    repaints.disconnect();
  };
}

export default { render };
