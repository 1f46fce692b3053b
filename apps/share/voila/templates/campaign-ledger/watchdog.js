// Voilà freezes without a word when its server or kernel goes. Say so, and reload once it is back.
document.documentElement.lang = document.body.dataset.language;
(() => {
  let wasConnected = false;
  let reloading = false;
  const watch = setInterval(() => {
    const kernel = window.jupyterapp?.widgetManager?.kernel;
    const alive = kernel?.connectionStatus === "connected" && !/dead|restarting/.test(kernel.status);
    wasConnected ||= alive;
    if (alive || !wasConnected) return;
    // Whatever was sent in the meantime is gone, so even a kernel that reconnects is left behind.
    clearInterval(watch);
    document.getElementById("offline").hidden = false;
    document.getElementById("rendered_cells").inert = true;
    setInterval(async () => {
      const answer = await fetch("alive", { cache: "no-store" }).catch(() => null);
      if (answer?.ok && !reloading) {
        reloading = true;
        location.reload();
      }
    }, 1000);
  }, 500);
})();
