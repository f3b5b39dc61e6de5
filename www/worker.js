// The bot's Web Worker. The first message says where its module is; the rest are for the bot.

/** @type {Promise<{answer: (request: Uint8Array, cores: number) => Uint8Array}>} */
let bot;

/** @param {{script: string, module: string}} files */
async function load({ script, module }) {
  const [loaded, response] = await Promise.all([import(script), fetch(module)]);
  await loaded.default({ module_or_path: response });
  return loaded;
}

addEventListener("message", async ({ data }) => {
  try {
    bot ??= load(data);
    // Requests wait here for the module, and keep their order.
    const { answer } = await bot;
    if (data instanceof Uint8Array) postMessage(answer(data, navigator.hardwareConcurrency));
  } catch (error) {
    // The page hears of it as the worker's `error` event.
    reportError(error);
  }
});
