import { expect, fixture, resize, test } from "./fixtures.js";
import { visitScreens } from "./visit.js";

for (const [locale, lang, play] of [
  ["ru-RU", "ru", "Играть"],
  ["zh-CN", "zh-Hans", "开始"],
  ["zh-TW", "zh-Hant", "開始"],
  ["de-DE", "en", "Play"],
]) {
  test.describe(`a browser set to ${locale}`, () => {
    test.use({ locale });

    test(`gets ${lang}`, async ({ game, page }) => {
      await game.open();
      await expect(page.locator("html")).toHaveAttribute("lang", lang);
      await expect(game.button(play)).toBeVisible();
    });
  });
}

test("a switch shows at once, keeps the result on show, and is remembered", async ({
  game,
  page,
}) => {
  await game.start("?mode=sprint");
  await game.dropToTheEnd();
  await game.button("Settings").click();
  await page.getByLabel("Language").selectOption({ label: "Русский" });
  await expect(page.locator("html")).toHaveAttribute("lang", "ru");
  await game.button("Готово").click();
  await expect(page.locator("#gameover")).toHaveText("Игра окончена");
  const english = await page.locator("#app").innerText();
  expect(english.match(/[a-z]{4,}/g).filter((word) => !/ourfall|hift/.test(word))).toEqual([]);
  await game.open();
  await expect(game.button("Играть")).toBeVisible();
  await game.open("?lang=zh-Hant");
  await expect(game.button("開始")).toBeVisible();
});

test("plurals, numbers and dates are the language's own", async ({ game, page }) => {
  for (const [goal, words] of [
    [21, "21 линия"],
    [3, "3 линии"],
    [10000, "10 000 линий"],
  ]) {
    await game.open(`?lang=ru&mode=sprint&goal=${goal}`);
    await expect(page.locator("#goals [aria-pressed=true]")).toHaveText(words);
  }
  await expect(page.locator("#time")).toHaveText("0:00,0");
  await game.give("paste", fixture("backup"));
  await expect(page.locator("#history-rows td").first()).toHaveText(/^\d+ дек\. 2026 г\./);
  await expect(page.locator("#history-count")).toHaveText("1 игра");
});

/** The text that spills out of its box, its card, or the window's width. */
function clippedText() {
  const scope = document.querySelector("dialog[open]") ?? document.body;
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  const clipped = [];
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    const box = parentElement.closest("button, dt, dd, h2, p, td, th, li, label, figure");
    // These scroll sideways, leave out what has no room, or are for listeners alone.
    const isExempt = parentElement.closest(
      "#brand, #announcer, select, textarea, #progress b, .marks, .variant",
    );
    if (!data.trim() || isExempt || !box?.checkVisibility()) continue;
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    const parts = [range, box, box.closest(".card, #result-report")];
    const [text, ...rooms] = parts.map((part) => part?.getBoundingClientRect());
    const mayBeOutside = parentElement.closest("#practice, #figures");
    const isOutside = !mayBeOutside && (text.left < 0 || text.right > innerWidth);
    const spills = (room) => room && (text.left < room.left - 1 || text.right > room.right + 1);
    if (text.width && (isOutside || rooms.some(spills))) clipped.push(data);
  }
  return clipped;
}

for (const [locale, sizes] of Object.entries({
  ru: [
    { width: 568, height: 320 },
    { width: 390, height: 844 },
    { width: 320, height: 568 },
  ],
  "zh-CN": [{ width: 320, height: 568 }],
})) {
  test.describe(`on phones in ${locale}`, () => {
    test.use({ locale, viewport: sizes.at(-1), hasTouch: true, isMobile: true });

    test("no text is clipped on any screen", async ({ game, page }) => {
      test.slow();
      const found = [];
      await visitScreens(game, async (screen) => {
        // It begins at the size that it has, which spares a resize.
        sizes.reverse();
        for (const size of sizes) {
          await resize(page, size);
          const clipped = await page.evaluate(clippedText);
          found.push(...clipped.map((text) => `${screen}, ${size.width} wide: ${text}`));
        }
      });
      expect(found).toEqual([]);
    });
  });
}
