/**
 * The build adds this to the API's glue.
 * @param {{__wbg_ptr: number}} game
 */
// biome-ignore lint/correctness/noUnusedVariables: the glue calls it
function pointerOf(game) {
  if (game.__wbg_ptr === 0) throw new Error("free: this game has been freed");
  return game.__wbg_ptr;
}
