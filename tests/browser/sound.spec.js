// Renders what the page plays, through its real synthesiser, on the stopped clock.
// src/app/sound/tests.rs compares every sound with every other.

import { FEATS, setUp } from "./feats.js";
import { expect, test, times } from "./fixtures.js";

const RATE = 22_050;

async function recordFor(game, seconds) {
  await game.page.addInitScript(
    ([seconds, rate]) => {
      window.AudioContext = class extends OfflineAudioContext {
        constructor() {
          super(1, seconds * rate, rate);
          [window.tape, this.opened] = [this, performance.now()];
        }
        get currentTime() {
          return (performance.now() - this.opened) / 1000;
        }
        async resume() {}
        async suspend() {}
      };
    },
    [seconds, RATE],
  );
}

/** For the second from each of these times, its peak and the strength of each semitone. */
const analyse = (page, starts) =>
  page.evaluate(async (starts) => {
    const samples = (await tape.startRendering()).getChannelData(0);
    return starts.map((start) => {
      const second = samples.subarray(start * tape.sampleRate, (start + 1) * tape.sampleRate);
      const tones = Array.from({ length: 72 }, (_, semitone) => {
        const turn = 2 * Math.cos((2 * Math.PI * 55 * 2 ** (semitone / 12)) / tape.sampleRate);
        const [a, b] = second.reduce(([a, b], sample) => [sample + turn * a - b, a], [0, 0]);
        return Math.sqrt(Math.abs(a * a + b * b - turn * a * b));
      });
      const peak = second.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
      return { peak, tones: tones.map((tone) => tone / Math.hypot(...tones)) };
    });
  }, starts);

const likeness = (a, b) => a.tones.reduce((sum, tone, index) => sum + tone * b.tones[index], 0);

test("at full volume no clear clips, and each sounds unlike the others", async ({ game, page }) => {
  await game.configure({ volume: 100, music: 0 });
  await recordFor(game, 35);
  await game.open();
  const [feats, starts] = [Object.keys(FEATS), []];
  for (const feat of feats) {
    await setUp(game, feat);
    await game.wait(2000);
    starts.push(await page.evaluate("tape.currentTime"));
    await game.press("Space");
    await game.wait(2000);
  }
  const sounds = await analyse(page, starts);
  for (const [index, sound] of sounds.entries()) {
    expect(sound.peak > 0.1 && sound.peak < 1, `${feats[index]}: ${sound.peak}`).toBe(true);
    for (const [other, earlier] of sounds.slice(0, index).entries()) {
      expect(likeness(sound, earlier), `${feats[index]}, ${feats[other]}`).toBeLessThan(0.95);
    }
  }
  expect(likeness(sounds[feats.indexOf("spin")], sounds[feats.indexOf("triple")])).toBeLessThan(
    0.6,
  );
});

/** The first seven seconds of a game, with eight drops in the fourth. */
async function hailOfDrops(game, piece) {
  await game.start(`?mode=practice&queue=${piece.repeat(9)}`);
  await game.wait(3000);
  for (const key of times(8, "Space")) {
    await game.press(key);
    await game.wait(125);
  }
  await game.wait(3000);
  return analyse(game.page, [0, 1, 2, 3, 4, 5, 6]);
}

test("the music plays on, changes with danger, and does not clip under a hail of drops", async ({
  game,
}) => {
  await game.configure({ volume: 100, music: 100 });
  await recordFor(game, 8);
  // The tune changes by itself, so each second is compared with the same one of another game.
  const high = await hailOfDrops(game, "O");
  // The warnings are no part of the music, and would hide that it stays the same.
  await game.configure({ volume: 0 });
  const [low, tense] = [await hailOfDrops(game, "I"), await hailOfDrops(game, "O")];
  expect(high.filter(({ peak }) => peak < 0.05 || peak >= 1)).toEqual([]);
  expect(likeness(low[1], tense[1])).toBeGreaterThan(0.95);
  expect(likeness(low[6], tense[6])).toBeLessThan(0.6);
});
