// Fills embed.html with the board that its address names.

{
  const board = /** @type {HTMLElement} */ (document.querySelector("fourfall-board"));
  // A sheet of its own would be one more request.
  Object.assign(board.style, { position: "absolute", inset: "0", width: "100%", height: "100%" });
  const language = new URLSearchParams(location.search).get("lang") ?? navigator.language;
  document.documentElement.lang = language;
  const show = () => board.setAttribute("text", location.hash);
  addEventListener("hashchange", show);
  show();
}
