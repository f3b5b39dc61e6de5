// The page loads its lazy parts by this, and tools/shrink/ splits the module by it.

/**
 * Each lazy part, with the one that must be there before it, and listed after that one.
 * @type {Record<string, string>}
 */
export const PAGE_PARTS = {
  play: "first",
  menus: "play",
  replays: "menus",
  studies: "menus",
  rooms: "menus",
};
