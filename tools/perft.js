// Has a fresh bot's worker count placements, which shows that it loads and answers.

/**
 * Runs in the page, so it uses nothing from outside itself. All is asked at once, before the worker
 * has loaded. The bytes are `Request::Perft` and `Reply::Count` of src/worker/messages.rs.
 * @param {string[]} queues
 * @returns {Promise<{count: number, stamp: number}[]>} in the order in which they came
 */
export function countInWorker(queues) {
  const worker = fourfallHost.startBot();
  for (const queue of queues) {
    worker.postMessage(Uint8Array.of(0, queue.length, ...new TextEncoder().encode(queue)));
  }
  return new Promise((resolve, reject) => {
    /** @type {{count: number, stamp: number}[]} */
    const answers = [];
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.onmessage = (/** @type {MessageEvent<Uint8Array>} */ { data }) => {
      const count = data.slice(1).reduceRight((sum, byte) => sum * 128 + (byte % 128), 0);
      if (answers.push({ count, stamp: performance.now() }) === queues.length) resolve(answers);
    };
  });
}
