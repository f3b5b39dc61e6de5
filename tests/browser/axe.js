import AxeBuilder from "@axe-core/playwright";

/** What axe finds on the page. Loading it is slow, so that is done once for each document. */
export async function violations(page) {
  if (!(await page.evaluate(() => "axe" in window))) {
    // It waits for a timer between its rules, which a stopped clock would never run. Without one,
    // the game gets no turn until axe is done.
    const soon = (act, ms) => ms || queueMicrotask(act);
    await page.evaluate(`((setTimeout) => { ${new AxeBuilder({ page }).script()} })(${soon})`);
  }
  return page.evaluate(async () => {
    const root = document.documentElement;
    // The root has no height and hides its overflow, so axe would judge the contrast of no text.
    root.style.height = "100%";
    for (const animation of document.getAnimations()) {
      if (animation instanceof CSSTransition) animation.finish();
    }
    // It would spend half its time on cells and closed screens, which nobody is told of.
    const untold = `.matrix:is([aria-hidden=true], [aria-hidden=true] *), dialog:not([open]),
      .page[hidden], #app[inert]`;
    const emptied = [...root.querySelectorAll(untold)].map((part) => [part, [...part.childNodes]]);
    for (const [part] of emptied) part.replaceChildren();

    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });

    for (const [part, contents] of emptied) part.append(...contents);
    root.style.height = "";
    return violations.map(({ id, nodes }) => `${id} at ${nodes.map((node) => node.target)}`);
  });
}
