// fourfall/search. The page's bot is the same module, and has one more export, which is no promise.

export { analyse, default, review, solve, suggest } from "./bot.js";
